"""Print what sentence-transformers makes of some texts, for the encoder's tests.

Usage: python reference.py FOLDER < texts.json

Each line is JSON. The first names the libraries. Each other has a text's token
ids, its vector, and the mean vector of its first word's tokens, in base64 of
little-endian float32.
"""

import base64
import json
import sys
from importlib.metadata import version

import torch
from sentence_transformers import SentenceTransformer

LIBRARIES = ("sentence-transformers", "transformers", "tokenizers", "torch")


def packed(vector: torch.Tensor) -> str:
    return base64.b64encode(vector.numpy().astype("<f4").tobytes()).decode()


def describe(model: SentenceTransformer, text: str) -> dict[str, object]:
    output = model.encode(text, output_value=None)
    result = {
        "ids": output["input_ids"].tolist(),
        "vector": packed(output["sentence_embedding"]),
    }
    if model.default_prompt_name is None:
        word = model.tokenize([text.split(" ")[0]])["input_ids"][0]
        if len(word) > 2:
            rows = output["token_embeddings"][1 : len(word) - 1]
            result["word"] = packed(rows.mean(dim=0))
    return result


def main() -> None:
    model = SentenceTransformer(sys.argv[1], device="cpu").float()
    print(json.dumps({name: version(name) for name in LIBRARIES}))
    for text in json.load(sys.stdin):
        print(json.dumps(describe(model, text), separators=(",", ":")))


if __name__ == "__main__":
    main()
