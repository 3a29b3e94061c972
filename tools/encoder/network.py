"""BERT on texts packed side by side, so that little of the work is padding."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

HIDDEN = 384
HEADS = 12
EPSILON = 1e-12

MOST_TOKENS = 48
"""A text is read up to this many tokens, which is also the length of a row."""


@dataclass
class Packed:
    """Rows of MOST_TOKENS places. Each holds whole texts, and then padding."""

    ids: Tensor
    positions: Tensor
    owners: Tensor
    """The index of each place's text. That of padding is the number of texts."""
    lengths: Tensor


def pack(texts: list[list[int]]) -> Packed:
    """Put each text, longest first, into the first row that has room for it."""
    rows: list[list[tuple[int, int, int]]] = []
    for owner, text in sorted(enumerate(texts), key=lambda pair: -len(pair[1])):
        row = next((r for r in rows if len(r) + len(text) <= MOST_TOKENS), None)
        if row is None:
            rows.append(row := [])
        row.extend((token, position, owner) for position, token in enumerate(text))
    padding = [(0, 0, len(texts))]
    places = torch.tensor([row + padding * (MOST_TOKENS - len(row)) for row in rows])
    ids, positions, owners = places.unbind(dim=2)
    return Packed(ids, positions, owners, torch.tensor([len(text) for text in texts]))


class Layer(nn.Module):
    def __init__(self, neurons: int) -> None:
        super().__init__()
        self.query = nn.Linear(HIDDEN, HIDDEN)
        self.key = nn.Linear(HIDDEN, HIDDEN)
        self.value = nn.Linear(HIDDEN, HIDDEN)
        self.attended = nn.Linear(HIDDEN, HIDDEN)
        self.attention_norm = nn.LayerNorm(HIDDEN, EPSILON)
        self.expand = nn.Linear(HIDDEN, neurons)
        self.contract = nn.Linear(neurons, HIDDEN)
        self.output_norm = nn.LayerNorm(HIDDEN, EPSILON)

    def forward(self, state: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            part(state).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        scores = query @ key.mT * (HIDDEN / HEADS) ** -0.5 + mask
        mixed = (scores.softmax(dim=3) @ value).transpose(1, 2).flatten(2)
        state = self.attention_norm(state + self.attended(mixed))
        update = self.contract(functional.gelu(self.expand(state)))
        result: Tensor = self.output_norm(state + update)
        return result


class Network(nn.Module):
    """Embeddings and layers. A text's vector is the mean over its tokens."""

    def __init__(self, pieces: int, layers: int, neurons: int) -> None:
        super().__init__()
        self.words = nn.Embedding(pieces, HIDDEN).requires_grad_(False)
        self.positions = nn.Embedding(MOST_TOKENS, HIDDEN)
        self.norm = nn.LayerNorm(HIDDEN, EPSILON)
        self.layers = nn.ModuleList(Layer(neurons) for _ in range(layers))

    def forward(self, texts: list[list[int]]) -> Tensor:
        packed = pack(texts)
        state = self.norm(self.words(packed.ids) + self.positions(packed.positions))
        apart = packed.owners[:, None, :, None] != packed.owners[:, None, None, :]
        mask = (apart * -1e4).bfloat16()
        for layer in self.layers:
            state = layer(state, mask)
        sums = state.new_zeros(len(texts) + 1, HIDDEN)
        sums = sums.index_add(0, packed.owners.flatten(), state.flatten(0, 1))
        means: Tensor = sums[:-1] / packed.lengths[:, None]
        return means


# Hugging Face's names for the parts of a Network, which the Go code reads too.
PUBLISHED_NAMES = {
    "words": "embeddings.word_embeddings",
    "positions": "embeddings.position_embeddings",
    "norm": "embeddings.LayerNorm",
    "layers": "encoder.layer",
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "attended": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "output_norm": "output.LayerNorm",
}


def published_name(name: str) -> str:
    return ".".join(PUBLISHED_NAMES.get(part, part) for part in name.split("."))
