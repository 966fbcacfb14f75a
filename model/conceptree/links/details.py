"""What a video's maker published with it, and what an analysis takes from that."""

from pydantic import BaseModel

from conceptree.cooking.recipe import Recipe, recipe_within
from conceptree.core.hierarchy import Notice, VideoAnalysis
from conceptree.core.options import AnalysisOptions
from conceptree.language.codes import wanted_language


class Details(BaseModel):
    """The chapters are not here: they are written into the file."""

    url: str  # the site's own form of the link
    title: str | None = None
    cover: str | None = None
    description: str = ""
    subtitles: str | None = None
    subtitles_language: str | None = None
    warnings: list[Notice] = []

    def commentary_for(self, options: AnalysisOptions) -> str | None:
        """The caller's; else the description, if it has a method and the steps are left to us."""
        if options.commentary or options.steps or options.spans or not self._recipe().steps:
            return options.commentary
        return self.description

    def subtitles_for(self, options: AnalysisOptions) -> str | None:
        """Unless they are in another language than the one that is said to be spoken."""
        spoken = wanted_language(options.language)
        return self.subtitles if not spoken or self.subtitles_language in (None, spoken) else None

    def add_to(self, video: VideoAnalysis) -> None:
        """The addresses, the title, and a list of ingredients that came with no method."""
        video.url, video.title = self.url, self.title or video.title
        video.cover = self.cover
        video.warnings = [*self.warnings, *video.warnings]
        recipe = self._recipe()
        if recipe.ingredients and not (recipe.steps or video.commentary):
            from conceptree.cooking.ingredients import listed_ingredients  # it loads PyTorch

            lines = recipe.ingredients
            video.ingredients = listed_ingredients(lines, video.concepts, video.transcript)
            video.servings = recipe.servings or video.servings
            video.times = recipe.times

    def _recipe(self) -> Recipe:
        return recipe_within(self.description)
