"""A Llama with random weights, whose tokens are bytes."""

import json

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM


def write_llama(folder):
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 256, "num_attention_heads": 2}
    config = LlamaConfig(
        vocab_size=256,
        num_hidden_layers=2,
        tie_word_embeddings=True,
        initializer_range=0.12,
        **sizes,
    )
    model = LlamaForCausalLM(config).requires_grad_(False).eval()
    for layer in model.model.layers:
        layer.post_attention_layernorm.weight[7] = 10  # real ones have such channels
    model.save_pretrained(folder)
    published = json.loads((folder / "config.json").read_bytes()) | {"rope_theta": 10_000}
    (folder / "config.json").write_text(json.dumps(published), encoding="utf-8")
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({x: n for n, x in enumerate(letters)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.save(str(folder / "tokenizer.json"))
    return model
