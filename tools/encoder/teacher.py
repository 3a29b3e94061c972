"""The pinned all-MiniLM-L6-v2, from which the built-in encoder is cut and taught."""

from itertools import batched

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from network import MOST_TOKENS, Network, published_name

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
COMMIT = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"


class Teacher:
    def __init__(self) -> None:
        self.tokenizer = Tokenizer.from_file(download("tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MOST_TOKENS)
        self.network = Network(self.tokenizer.get_vocab_size(), layers=6, neurons=1536)
        published = load_file(download("model.safetensors"))
        weights = {n: published[published_name(n)] for n in self.network.state_dict()}
        # Every token of a lone text is of type 0.
        first_type = published["embeddings.token_type_embeddings.weight"][0]
        positions = weights["positions.weight"][:MOST_TOKENS]
        weights["positions.weight"] = positions + first_type
        self.network.load_state_dict(weights)

    def tokens(self, texts: list[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self.tokenizer.encode_batch(texts)]

    @torch.no_grad()
    def vectors(self, texts: list[str]) -> dict[str, Tensor]:
        with torch.autocast("cpu"):
            parts = [self.network(list(b)) for b in batched(self.tokens(texts), 64)]
        return dict(zip(texts, functional.normalize(torch.cat(parts)), strict=True))


def download(name: str) -> str:
    return hf_hub_download(REPOSITORY, name, revision=COMMIT)
