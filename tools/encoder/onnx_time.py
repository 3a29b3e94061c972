"""Print the CPU seconds that onnxruntime takes to encode some texts with MiniLM.

Usage: python onnx_time.py < texts.json

It gets its best case: one thread, so that none spins, a warm session, and
batches of 32 sorted by length, so that little is padding. Loading is not timed.
"""

import json
import sys
import time

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
BATCH = 32
MAX_TOKENS = 256


def encode(
    session: onnxruntime.InferenceSession, tokenizer: Tokenizer, texts: list[str]
) -> None:
    rows = sorted((tokenizer.encode(text).ids for text in texts), key=len)
    for first in range(0, len(rows), BATCH):
        batch = rows[first : first + BATCH]
        ids = np.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch])
        inputs = {
            "input_ids": ids,
            "attention_mask": (ids != 0).astype(np.int64),
            "token_type_ids": np.zeros_like(ids),
        }
        session.run(None, inputs)


def main() -> None:
    texts = json.load(sys.stdin)
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    path = hf_hub_download(MODEL, "onnx/model.onnx")
    session = onnxruntime.InferenceSession(path, options)
    encode(session, tokenizer, texts[:BATCH])
    start = time.process_time()
    encode(session, tokenizer, texts)
    print(time.process_time() - start)


if __name__ == "__main__":
    main()
