import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import numpy as np
import pytest
import torch
from PIL import Image

from conceptree.core.once import once
from conceptree.core.settings import Settings
from conceptree.downloads.hub import REVISIONS, model_folder
from conceptree.encoders import (
    bert,
    frames,
    minilm,
    multilingual,
    parakeet,
    resnet,
    siglip,
    siglip_int8,
)
from tests.clips import BLUE, RED, plain, titled


@pytest.mark.models
def test_the_8_bit_graph_agrees_with_transformers():
    import onnxruntime

    pictures = [Image.fromarray(pixels) for pixels in (titled("Bake the bread"), plain(RED))]
    squares = np.stack([picture.resize((siglip.SIDE, siglip.SIDE)) for picture in pictures])
    session = onnxruntime.InferenceSession(siglip_int8.build(siglip.folder() / "model.safetensors"))
    quick = np.stack([session.run(None, {"pixels": square})[0].ravel() for square in squares])
    cosines = quick @ siglip.embed_images(pictures).T / np.linalg.norm(quick, axis=1)[:, None]
    assert cosines[0, 0] > 0.98
    assert cosines[1, 1] > 0.9  # a flat colour gives rounding the most say
    assert cosines[0, 1] < 0.9


@pytest.mark.models
def test_8_bit_texts_agree_with_transformers():
    from transformers import AutoTokenizer

    texts = ["Sauté 1½ ONIONS,  then  don't stir!", "add 1/2 tsp <salt>", "切洋葱", "stir " * 80]
    tokenizer = AutoTokenizer.from_pretrained(siglip.folder())
    padded = tokenizer(texts, padding="max_length", max_length=siglip.TOKENS, truncation=True)
    assert siglip.tokens(texts).tolist() == padded.input_ids
    assert (frames.embed_texts(texts) * siglip.embed_texts(texts)).sum(1).min() > 0.99


@pytest.mark.models
def test_frames_and_texts_share_a_space():
    squares = np.stack([plain(colour, siglip.SIDE, siglip.SIDE) for colour in (RED, BLUE)])
    scores = frames.embed_frames(squares) @ frames.embed_texts(["red", "blue"]).T
    assert scores.argmax(axis=1).tolist() == [0, 1]


@pytest.mark.models
def test_sentences_keep_their_order():
    cut, bake, chop = minilm.embed_sentences(["cut up all of the onions", "bake", "chop an onion"])
    assert cut @ chop > cut @ bake + 0.2


@pytest.mark.models
@pytest.mark.parametrize("encoder", [minilm, multilingual])
def test_minilm_agrees_with_transformers(encoder):
    from tokenizers import Tokenizer
    from transformers import AutoModel

    sentences = ["Sauté 1½  onions!", "", "stir " * 400, "切洋葱 🫠🫠", "양파를 썰어요\n"]
    folder = model_folder(encoder.NAME, ("config.json", "model.safetensors", "tokenizer.json"))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_truncation(minilm.LONGEST)
    tokenizer.no_padding()
    model = AutoModel.from_pretrained(folder)
    for sentence, found in zip(sentences, encoder.embed_sentences(sentences), strict=True):
        mean = model(torch.tensor([tokenizer.encode(sentence).ids])).last_hidden_state.mean(1)[0]
        assert found == pytest.approx((mean / mean.norm()).tolist(), abs=1e-5)


@pytest.mark.models
def test_minilm_needs_no_pytorch():
    code = "import sys; from conceptree.encoders import minilm; minilm.embed_sentences(['a'])"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'torch' not in sys.modules"], check=True)


def test_parakeets_features_agree_with_transformers():
    from transformers import ParakeetFeatureExtractor

    sound = np.random.default_rng(0).normal(0, 0.1, 16_077).astype(np.float32)
    theirs = ParakeetFeatureExtractor(feature_size=parakeet.MELS)
    ours = parakeet._log_mels(sound, theirs.mel_filters.numpy().T)
    expected = theirs(sound, sampling_rate=16_000, return_tensors="np")
    heard = expected["input_features"][expected["attention_mask"].astype(bool)]
    assert ours == pytest.approx(heard, abs=0.01)


def test_every_download_is_pinned():
    sizes = set(get_args(Settings.model_fields["whisper_size"].annotation)) - {"auto"}
    names = [siglip.NAME, minilm.NAME, bert.NAME, parakeet.NAME, *resnet.ARCHITECTURES]
    for name in names + [f"openai/whisper-{size}" for size in sizes]:
        assert re.fullmatch("[0-9a-f]{40}", REVISIONS[name])


def test_threads_share_one_load():
    loads = []

    @once
    def load():
        loads.append(object())
        time.sleep(0.05)
        return loads[-1]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: load(), range(4))) == 4 * loads
