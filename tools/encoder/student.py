"""The built-in encoder: a part of the teacher, and a projection of its output."""

import torch
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from torch import Tensor, nn
from torch.nn import functional

from network import HIDDEN, MOST_TOKENS, Layer, Network
from teacher import Teacher

LAYERS = 2
NEURONS = 768
PIECES = 26000
DIMENSIONS = 128
UNKNOWN = "[UNK]"


class Student(nn.Module):
    def __init__(self, teacher: Teacher, sample: list[str]) -> None:
        """Copy the teacher's first layers, with the neurons that the sample needs."""
        super().__init__()
        known = teacher.tokenizer.get_vocab()
        self.pieces = choose_pieces(known)
        ids = {piece: i for i, piece in enumerate(self.pieces)}
        self.tokenizer = Tokenizer(WordPiece(ids, unk_token=UNKNOWN))
        self.tokenizer.normalizer = teacher.tokenizer.normalizer
        self.tokenizer.pre_tokenizer = teacher.tokenizer.pre_tokenizer
        self.tokenizer.enable_truncation(MOST_TOKENS)

        self.network = Network(PIECES, LAYERS, NEURONS)
        weights = teacher.network.state_dict()
        words = weights["words.weight"][[known[piece] for piece in self.pieces]]
        # The words are not trained, so the layers learn to work with their rounding.
        self.word_levels, self.word_scales = round_words(words)
        weights["words.weight"] = (self.word_levels - 7.5) * self.word_scales[:, None]
        for i in range(LAYERS):
            weights |= narrowed_layer(teacher, i, sample)
        self.network.load_state_dict({n: weights[n] for n in self.network.state_dict()})

        self.projection = nn.Linear(HIDDEN, DIMENSIONS)
        nn.init.orthogonal_(self.projection.weight)
        # Only training uses this guess at the teacher's vector.
        self.imitation = nn.Linear(HIDDEN, HIDDEN)
        nn.init.eye_(self.imitation.weight)

    def tokens(self, text: str) -> list[int]:
        """Cut a text into pieces. To save time, there is no [CLS] or [SEP]."""
        ids: list[int] = self.tokenizer.encode(text).ids
        return ids or [self.pieces.index(UNKNOWN)]

    def forward(self, texts: list[list[int]]) -> tuple[Tensor, Tensor]:
        """Return the texts' vectors, and guesses at the teacher's, at unit length."""
        means = self.network(texts)
        vectors, guesses = self.projection(means), self.imitation(means)
        normalize = functional.normalize
        return normalize(vectors.float()), normalize(guesses.float())


def choose_pieces(known: dict[str, int]) -> list[str]:
    """Keep ASCII's characters, the ends of words, and then the commonest words."""
    usable = [
        piece
        for piece in sorted(known, key=known.__getitem__)  # Common words come first.
        if (piece.isascii() or piece in "‘’“”–—…°£€") and not piece[1:].endswith("]")
    ]
    usable.sort(key=lambda piece: len(piece) > 1 and not piece.startswith("##"))
    return [UNKNOWN, *usable[: PIECES - 1]]


def round_words(words: Tensor) -> tuple[Tensor, Tensor]:
    """Round to 16 levels, from 0 to 15, which stand for (level - 7.5) * scale."""
    # This step has the least squared error for normal numbers (Max 1960).
    scales = 0.3352 * words.square().mean(dim=1).sqrt()
    return (words / scales[:, None] + 7.5).round().clamp(0, 15), scales


@torch.no_grad()
def narrowed_layer(teacher: Teacher, i: int, sample: list[str]) -> dict[str, Tensor]:
    """Keep the neurons that change the output most, and let them stand in for all."""
    layer = teacher.network.layers[i]
    assert isinstance(layer, Layer)
    seen: list[Tensor] = []
    with layer.contract.register_forward_pre_hook(lambda _, args: seen.extend(args)):
        teacher.vectors(sample)
    activity = torch.cat(seen).flatten(0, 1).float()
    effect = activity.std(dim=0) * layer.contract.weight.norm(dim=0)
    kept = effect.topk(NEURONS).indices.sort().values

    # Ridge regression of the whole layer's output on the kept neurons.
    inputs, outputs = activity[:, kept], layer.contract(activity)
    centred = inputs - inputs.mean(dim=0)
    gram = centred.T @ centred
    ridge = 0.1 * gram.diagonal().mean() * torch.eye(NEURONS)
    prior = ridge @ layer.contract.weight[:, kept].T
    weight = torch.linalg.solve(gram + ridge, centred.T @ outputs + prior).T
    return {
        f"layers.{i}.expand.weight": layer.expand.weight[kept],
        f"layers.{i}.expand.bias": layer.expand.bias[kept],
        f"layers.{i}.contract.weight": weight,
        f"layers.{i}.contract.bias": outputs.mean(dim=0) - weight @ inputs.mean(dim=0),
    }
