"""Round a student's weights, and write them as the Go package `bert` reads them."""

import json

import torch
from safetensors.torch import save
from torch import Tensor, nn

from network import HEADS, HIDDEN, MOST_TOKENS, published_name
from student import DIMENSIONS, LAYERS, NEURONS, PIECES, Student

CONFIG = {
    "model_type": "bert",
    "vocab_size": PIECES,
    "hidden_size": HIDDEN,
    "intermediate_size": NEURONS,
    "num_hidden_layers": LAYERS,
    "num_attention_heads": HEADS,
    "max_position_embeddings": MOST_TOKENS,
    "type_vocab_size": 1,
    "projection_dim": DIMENSIONS,
}


@torch.no_grad()
def export(student: Student, sample: list[str]) -> bytes:
    """Return the file. The student is left with the rounded weights that it holds."""
    levels = student.word_levels.to(torch.uint8)
    words = published_name("words")
    tensors = {
        "config.json": text_tensor(json.dumps(CONFIG)),
        "vocab.txt": text_tensor("\n".join(student.pieces)),
        "embeddings.token_type_embeddings.weight": torch.zeros(1, HIDDEN),
        f"{words}.weight": levels[:, 0::2] | levels[:, 1::2] << 4,
        f"{words}.scale": student.word_scales,
    }
    parts = dict(student.network.named_modules(), projection=student.projection)
    del parts["words"]
    inputs: dict[nn.Module, Tensor] = {}
    hooks = [
        part.register_forward_pre_hook(
            lambda part, args: inputs.update({part: args[0]})
        )
        for part in parts.values()
        if isinstance(part, nn.Linear)
    ]
    student([student.tokens(text) for text in sample])
    for hook in hooks:
        hook.remove()
    for name, part in parts.items():
        if isinstance(part, nn.Linear):
            own = round_linear(part, inputs[part].flatten(0, -2))
        else:
            own = {k: v.data for k, v in part.named_parameters(recurse=False)}
        tensors |= {f"{published_name(name)}.{k}": v for k, v in own.items()}
    return save(tensors)


def round_linear(linear: nn.Linear, inputs: Tensor) -> dict[str, Tensor]:
    """Round each row to -63 to 63, the most that AVX2 multiplies without overflow.

    The Go code rounds the inputs too, and a few of those are far larger than the rest.
    So they are centred, and part of their size moves into the weights, as in
    SmoothQuant (Xiao et al. 2023).
    """
    mean = inputs.mean(dim=0)
    gain = (linear.weight.norm(dim=0) / (inputs.std(dim=0) + 0.01)).sqrt()
    weights = linear.weight / gain
    scales = weights.abs().amax(dim=1) / 63
    levels = (weights / scales[:, None]).round().to(torch.int8)
    bias = linear.bias + linear.weight @ mean
    linear.weight.copy_(levels * scales[:, None] * gain)
    linear.bias.copy_(bias - linear.weight @ mean)
    return {
        "input.weight": gain,
        "input.bias": -mean * gain,
        "weight": levels,
        "scale": scales,
        "bias": bias,
    }


def text_tensor(text: str) -> Tensor:
    return torch.tensor(list(text.encode()), dtype=torch.uint8)
