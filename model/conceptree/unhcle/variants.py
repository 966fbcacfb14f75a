"""The models that the paper compares, each a configuration of the one network."""

from typing import Literal, NamedTuple

VariantName = Literal[
    "unhcle-commentary", "unhcle", "no-low-alignment", "direct", "flat-commentary", "flat"
]


class Variant(NamedTuple):
    title: str
    hierarchy: Literal["full", "direct", "flat"]
    commentary: bool = False
    low_alignment: bool = True


VARIANTS: dict[VariantName, Variant] = {
    "unhcle-commentary": Variant("UNHCLE with commentary", "full", commentary=True),
    "unhcle": Variant("UNHCLE", "full"),
    "no-low-alignment": Variant("No low-level alignment", "full", low_alignment=False),
    "direct": Variant("Direct Hierarchy", "direct"),
    "flat-commentary": Variant("FLAT with commentary", "flat", commentary=True),
    "flat": Variant("FLAT", "flat"),
}
