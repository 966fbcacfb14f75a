"""The forms of a server's answers."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())


Text = Annotated[str, Field(max_length=1000), AfterValidator(_one_line)]


class Instruction(BaseModel):
    text: Text
    kind: Literal["action", "caution"] = "action"
    new_step: bool = False


class Instructions(BaseModel):
    instructions: list[Instruction]


class Account(Instructions):
    withdrawn: list[Text] = []
    adverts: list[Text] = []
    asides: list[Text] = []
    ingredients: list[Text] = []
    making: list[Text] = []


class Phrases(BaseModel):
    phrases: list[Text]


class Phrase(BaseModel):
    phrase: Text


def schema_of(form: type[BaseModel], least: int, most: int) -> dict[str, Any]:
    """With no $ref, which llama.cpp may ignore. Lists are bounded, since small models loop."""
    whole = form.model_json_schema()

    def plain(part: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in part:
            return plain(whole["$defs"][part["$ref"].rpartition("/")[2]])
        if fields := part.get("properties"):
            inner = {name: plain(field) for name, field in fields.items()}
            closed = {"required": list(inner), "additionalProperties": False}
            return {"type": "object", "properties": inner, **closed}
        if "items" in part:
            bounds = {"minItems": least, "maxItems": most}
            return {"type": "array", "items": plain(part["items"]), **bounds}
        return {key: part[key] for key in ("type", "enum") if key in part}

    return plain(whole)
