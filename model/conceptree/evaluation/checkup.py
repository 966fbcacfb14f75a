"""Each network, run once on the chosen device and set against the CPU's answer."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from conceptree.boundaries.segmenter import view_of
from conceptree.core.settings import Settings
from conceptree.encoders import frames, minilm, ocr, parakeet, siglip, whisper
from conceptree.games import analyze_moves
from conceptree.observations import grid
from conceptree.reading.own.prompts import passage_prompt
from conceptree.runtime import worker_process
from conceptree.runtime.devices import model_devices
from conceptree.video.loading import shipped_model

Numbers = NDArray[Any]


class Check(NamedTuple):
    model: str  # as in model_devices
    run: Callable[[], Numbers]  # raises if the answer is plainly wrong
    most_difference: float  # the distance between the two answers, as a share of the CPU's size


class Finding(NamedTuple):
    network: str
    device: str
    seconds: float
    difference: float | None  # from the CPU's answer, if it ran elsewhere
    fault: str


def findings() -> Iterator[Finding]:
    """A network that fails does not stop the others."""
    for network, check in CHECKS.items():
        began, distance, fault = time.perf_counter(), None, ""
        seconds, device = 0.0, model_devices()[check.model]
        try:
            found = check.run()
            seconds, device = time.perf_counter() - began, model_devices()[check.model]
            _expect(bool(np.isfinite(found).all()), "finite numbers")
            if device != "cpu":
                expected = worker_process.Call(check.run, alone=True).result()
                _expect(found.shape == expected.shape, "as many numbers as on the CPU")
                distance = float(np.linalg.norm(found - expected) / np.linalg.norm(expected))
                _expect(
                    distance <= check.most_difference,
                    f"at most {check.most_difference:g} from the CPU",
                )
        except Exception as error:
            fault = str(error).strip() or type(error).__name__
        yield Finding(network, device, seconds, distance, fault)


def _expect(holds: bool, what: str) -> None:
    if not holds:
        raise ValueError(f"Expected {what}.")


def _chess() -> Numbers:
    # A game of one move makes products of inner size 1, which take a path of their own on CUDA.
    games = ("1. e4", "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6")
    short, long = (next(analyze_moves(moves, source="")) for moves in games)
    _expect(long.opening is not None and "Najdorf" in long.opening.name, "the Najdorf")
    lows = [low for high in short.concepts + long.concepts for low in high.children]
    return np.array([(low.end / long.length, low.confidence) for low in lows])


def _three_steps(cells: int) -> Numbers:
    random = np.random.default_rng(0)
    looks = np.repeat(random.normal(size=(3, siglip.DIMENSION)), cells // 3, axis=0)
    return grid.centred((looks + random.normal(size=looks.shape)).astype(np.float32))


def _segmenter() -> Numbers:
    model, cells = shipped_model(), _three_steps(60)
    seen = model.picture.scores(view_of(cells, model.picture.device))
    _expect(seen[40, 19] > seen[30, 19], "a whole step to score more than halves of two")
    return seen[-1, :60]


@torch.inference_mode()
def _grouper() -> Numbers:
    model = shipped_model()
    assert model.sight
    assert model.grouper
    actions = np.resize(_three_steps(12), (12, minilm.DIMENSION)).astype(np.float32)
    pictures = torch.from_numpy(_three_steps(12)).to(model.picture.device)
    parts = model.grouper.scores(grid.unit(actions), 4), model.sight(pictures).cpu().numpy()
    return np.concatenate([part.ravel() / np.linalg.norm(part) for part in parts])


def _card(text: str) -> Image.Image:
    card = Image.new("RGB", (480, 240), "white")
    ImageDraw.Draw(card).text((240, 120), text, "black", ImageFont.load_default(56), "mm")
    return card


def _pictures() -> Numbers:
    cards = [_card(text) for text in ("Bake bread", "Bake bread!", "Chess")]
    vectors = frames.embed_frames(np.stack([siglip.square(card) for card in cards]))
    _expect(vectors[0] @ vectors[1] > vectors[0] @ vectors[2], "like pictures to be nearer")
    return vectors


def _sentences(embed: Callable[[list[str]], Numbers]) -> Numbers:
    vectors = embed(["chop an onion", "cut up all of the onions", "a game of chess"])
    _expect(vectors[0] @ vectors[1] > vectors[0] @ vectors[2], "like sentences to be nearer")
    return vectors


def _parakeet() -> Numbers:
    return worker_process.Call(parakeet.try_out).result()


def _whisper() -> Numbers:
    return worker_process.Call(
        partial(whisper.try_out, whisper.size_for(Settings().whisper_size))
    ).result()


def _marker() -> Numbers:
    marks = shipped_model().own_reader.marker.marks("Speech:", ["Hello.", "Chop", "the", "onion."])
    _expect(marks.told[0] < 0.5 < marks.told[-1], "to tell a greeting from an instruction")
    return marks.told


def _writer() -> Numbers:
    asked = passage_prompt([], ["Now I chop the onion."])
    ((answer,),) = shipped_model().own_reader.writer.answers([asked], 1)
    _expect("onion" in answer.text, f'an instruction about the onion, not "{answer.text}"')
    return np.array([answer.likelihood])


def _titler() -> Numbers:
    (offers,) = shipped_model().own_reader.titles("", [["peel the onion", "chop it finely"]])
    _expect(any("onion" in x.text for x in offers[:1]), "a title that names the onion")
    return np.array([offers[0].confidence])


def _ocr() -> Numbers:
    card = np.array(_card("Bake bread"))
    rows = [ocr.read_row(box.of(card)) for box in ocr.level_rows(card)]
    _expect("bread" in " ".join(text for text, _ in rows), 'to read "bread"')
    return np.array([confidence for _, confidence in rows])


# The CPU runs SigLIP, Whisper and the writer in 8 bits, so those may lie further from the GPU's.
CHECKS = {
    "chess": Check("unhcle", _chess, 0.02),
    "segmenter": Check("unhcle", _segmenter, 0.02),
    "grouper": Check("unhcle", _grouper, 0.02),
    "SigLIP, pictures": Check("siglip", _pictures, 0.35),
    # SigLIP's text half runs where MiniLM does.
    "SigLIP, text": Check("minilm", partial(_sentences, frames.embed_texts), 0.0),
    "MiniLM": Check("minilm", partial(_sentences, minilm.embed_sentences), 0.0),
    "Parakeet": Check("parakeet", _parakeet, 0.0),
    "Whisper": Check("whisper", _whisper, 0.35),
    "marker": Check("writer", _marker, 0.2),
    "writer": Check("writer", _writer, 0.2),
    "titler": Check("titler", _titler, 0.0),
    "text on screen": Check("ocr", _ocr, 0.0),
}
