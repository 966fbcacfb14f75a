"""What a caller asks of an analysis, checked before it is queued."""

import json
from typing import Annotated, Any

from pydantic import ConfigDict, Field, field_validator, model_validator

from conceptree.core.checkpoint import list_checkpoints
from conceptree.core.errors import ConceptreeError
from conceptree.core.options import AnalysisOptions
from conceptree.facade.inputs import check_subtitles, language_code, spans_of_one_video
from conceptree_app.errors import Problem
from conceptree_app.jobs.webhooks import require_listed
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.tables import Kind, storable
from conceptree_app.store.teaching.teachings import taught_checkpoint

Title = Annotated[str, Field(min_length=1, max_length=300, pattern=r"\S")]


class AnalysisRequest(AnalysisOptions):
    """Options, and what to do with the result."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"detail": 2}]})

    subtitles: str | None = Field(None, description="SRT, WebVTT or ASS, used in place of speech.")
    title: Title | None = Field(None, description="The name in lists; else the file's.")
    webhook_url: str | None = Field(
        None, max_length=2000, description="Gets a signed POST when the analysis ends."
    )

    reference: str | None = Field(
        None, max_length=255, description="Your own id for it, echoed here and in the webhook."
    )

    @field_validator("spans", mode="before")
    @classmethod
    def _spans_from_text(cls, value: Any) -> Any:
        """Whatever `--spans` takes, if it is of one video."""
        if not isinstance(value, str | list):
            return value
        try:
            text = value if isinstance(value, str) else json.dumps(value)
            return spans_of_one_video(text, "the field spans")
        except ConceptreeError as error:
            raise ValueError(error.message.removesuffix(".")) from error

    @model_validator(mode="before")
    @classmethod
    def _command_line_flags(cls, fields: Any) -> Any:
        """Accept `no_speech` and `use_commentary`, as the command line spells its options."""
        if not isinstance(fields, dict):
            return fields
        fields = {name: value for name, value in fields.items() if name != "use_commentary"}
        if "no_speech" in fields:
            fields["speech"] = not AnalysisOptions(speech=fields.pop("no_speech")).speech
        return fields

    def options(self) -> dict[str, Any]:
        """The options that the caller gave, as they are stored."""
        names = set(AnalysisOptions.model_fields)
        return self.model_dump(mode="json", include=names, exclude_unset=True)

    def check(self, store: Store, kind: Kind, owner: str) -> None:
        """Refuse now what would otherwise fail only when its turn in the queue came."""
        settings = store.settings
        if self.webhook_url is not None:
            require_listed(self.webhook_url, settings)
        require_short(self.commentary or "", settings)
        # The library also takes a path here, which a caller must never choose.
        if self.checkpoint is not None and not _is_offered(self.checkpoint, store, kind, owner):
            message = f"There is no such {kind} checkpoint. /api/v1/checkpoints lists them."
            raise ConceptreeError("unknown_checkpoint", message)
        if self.language is not None:
            language_code(self.language)
        if self.subtitles is not None:
            with store.files.temporary_folder() as folder:
                check_subtitles(self.subtitles, folder)


def require_short(commentary: str, settings: ServiceSettings) -> str:
    """The commentary as it would be stored, unless it is over the limit."""
    text = storable(commentary)
    if len(text.encode()) > settings.max_text_bytes:
        message = f"The commentary is over the limit of {settings.max_text_bytes:,} bytes."
        raise Problem(413, "too_large", message)
    return text


def inherited(options: dict[str, Any], store: Store, kind: Kind, owner: str) -> dict[str, Any]:
    """An earlier analysis's options, for another run. Its checkpoint may have been deleted."""
    checkpoint = options.get("checkpoint")
    gone = checkpoint is not None and not _is_offered(checkpoint, store, kind, owner)
    return options | {"checkpoint": None} if gone else options


def _is_offered(checkpoint: str, store: Store, kind: Kind, owner: str) -> bool:
    if any((known.id, known.kind) == (checkpoint, kind) for known in list_checkpoints()):
        return True
    with store.session() as session:
        return kind == "video" and taught_checkpoint(session, owner, checkpoint) is not None
