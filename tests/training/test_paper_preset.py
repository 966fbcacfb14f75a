from dataclasses import replace

import numpy as np
import pytest
import torch

from conceptree import analyze, analyze_all
from conceptree.core.options import Options
from conceptree.encoders import resnet
from conceptree.observations.evenly import observe_evenly
from conceptree.observations.record import Observations
from conceptree.training.video import paper
from conceptree.unhcle.variants import VARIANTS
from conceptree.unhcle.vocabulary import Vocabulary
from conceptree.video.paper import PaperModel, even_sample
from conceptree.video.tree import build_tree
from tests.clips import three_colours, write_clip
from tests.training.commands import conceptree
from tests.training.made_up import read_rows, write_collection

pytestmark = [pytest.mark.slow, pytest.mark.models]

BOTH = {"observations_low", "observations_high"}
TERMS = {
    "unhcle-commentary": BOTH
    | {"low_observed", "low_read", "words_low", "words_high", "agreement"},
    "unhcle": BOTH | {"low_observed"},
    "no-low-alignment": BOTH,
    "direct": BOTH,
    "flat-commentary": {"observations_high", "words_high"},
    "flat": {"observations_high"},
}


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    return write_collection(tmp_path_factory.mktemp("paper") / "repairs", videos=6)


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path / "cache"))


def test_the_paper_preset_has_the_published_sizes():
    setup = paper.SETUPS["paper"]
    with torch.device("meta"):
        network = PaperModel(paper.config_of(setup, 512, Vocabulary(["a"]))).network
        concepts = network.oca.low, network.oca.high, network.ica.low, network.ica.high
    for module in concepts:
        attention = module.encoder[0].self_attn
        sizes = len(module.encoder), len(module.decoder), attention.num_heads, attention.embed_dim
        assert sizes == (8, 8, 8, 768)
    assert (network.config.low_concepts, network.config.high_concepts) == (16, 4)
    assert (network.stem.in_features, network.word_stem.in_features) == (512, 768)
    assert (setup.frames, setup.learning_rate, setup.batch, setup.epochs) == (200, 1e-5, 128, 100)
    assert resnet.ARCHITECTURES[setup.encoder] == "resnet34"


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_trains_on_its_own_terms_and_gives_a_tree(collection, tmp_path, variant):
    options = ["--preset", "paper-small", "--variant", variant, "--epochs", 3]
    conceptree("train", collection, "--out", tmp_path, *options)
    first, _, last = read_rows(tmp_path / "losses.jsonl")
    assert first.keys() - {"stage", "epoch"} == TERMS[variant]
    assert sum(last[term] for term in TERMS[variant]) < sum(first[term] for term in TERMS[variant])

    analysis = next(analyze_all(collection, checkpoint=tmp_path, detail=2))
    assert (analysis.concepts[0].start, analysis.concepts[-1].end) == (0, analysis.length)
    assert len(analysis.concepts) <= 4
    assert [warning.code for warning in analysis.warnings] == ["option_unused"]
    for high in analysis.concepts:
        assert len(high.children) in ([0] if variant.startswith("flat") else [1, 2, 3, 4])
        assert high.caption_source == ("generated" if "commentary" in variant else "none")


def test_boundaries_come_from_alignment_alone_and_the_levels_nest(monkeypatch):
    sizes = np.array([1, 2, 3, 4] * 4) + np.repeat([0, 2, 0, 1], 4)
    frames = np.repeat(np.eye(16, dtype=np.float32), sizes, axis=0)
    setup = replace(paper.SMALL, variant="unhcle", frames=len(frames))
    model = PaperModel(paper.config_of(setup, 16, Vocabulary([]))).eval()
    perfect = model.observations(np.eye(16, dtype=np.float32)).values[0].numpy()

    def regenerated(concepts, level):
        return perfect.reshape(4, 4, 16) if level == "high" else next(quarters)[:, None]

    quarters = iter(perfect.reshape(4, 4, 16))
    monkeypatch.setattr(model, "_regenerated", regenerated)
    seen = Observations(len(frames), np.arange(len(frames)) + 0.5, frames, None)
    tree = build_tree(model, seen, Options(), source="", checkpoint="").concepts
    ends = [[low.end for low in high.children] for high in tree]
    assert ends == sizes.cumsum().reshape(4, 4).tolist()


def test_the_seed_alone_decides_the_weights(collection, tmp_path):
    def weights(seed):
        options = ["--preset", "paper-small", "--variant", "direct", "--epochs", 1, "--seed", seed]
        conceptree("train", collection, "--out", tmp_path, *options)
        return (tmp_path / "video.safetensors").read_bytes()

    assert weights(1) == weights(1) != weights(2)


def test_a_video_goes_through_resnet(tmp_path):
    clip = write_clip(tmp_path / "a.mp4", three_colours())
    seen = observe_evenly(clip, resnet.RESNET18, 6)
    assert seen.embeddings.shape == (6, 512)
    changes = np.linalg.norm(np.diff(seen.embeddings, axis=0), axis=1)
    assert sorted(changes.argsort()[-2:]) == [1, 3]

    paper.train_paper([clip], tmp_path, replace(paper.SMALL, variant="unhcle", frames=6, epochs=1))
    assert analyze(clip, checkpoint=tmp_path).concepts[-1].end == pytest.approx(seen.length)


def test_frames_are_sampled_by_time():
    seen = Observations(10, np.array([0.0, 1, 9]), np.eye(3, dtype=np.float32), None)
    assert even_sample(seen, 4).argmax(1).tolist() == [1, 1, 2, 2]
