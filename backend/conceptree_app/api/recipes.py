"""How a pasted recipe is read, before it is used."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from conceptree.core.settings import Settings
from conceptree.facade.wording import Recipe, fault_of, read_recipe
from conceptree_app.api.dependencies import Storage
from conceptree_app.jobs.accepting.request import require_short

router = APIRouter(tags=["analyses"])


class Paste(BaseModel):
    commentary: str = Field(examples=["1 onion\nChop the onion.\nFry it in oil."])
    length: float | None = Field(None, gt=0, description="The video's, for a paste with chapters.")


class RecipeReading(Recipe):
    """What an analysis would make of a text."""

    fault: str | None = Field(description="Why an analysis would refuse it; else null.")


@router.post("/recipes/read")
def read_paste(paste: Paste, store: Storage) -> RecipeReading:
    """Read a recipe as `commentary` is read. Nothing is stored, and nothing is fetched."""
    text = require_short(paste.commentary, store.settings)
    recipe = read_recipe(text, paste.length or Settings().max_video_seconds)
    return RecipeReading(**dict(recipe), fault=fault_of(recipe))
