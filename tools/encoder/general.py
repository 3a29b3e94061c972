"""Unlabelled text, on which the student learns what the teacher knows of English."""

import random
import re
from itertools import batched
from pathlib import Path

from tasks import Step, Task

SUITE = "general"
MOST_WORDS = 12


def treebank_clauses(folder: Path) -> list[str]:
    """Return the training sentences of the English Web Treebank, cut short."""
    paths = sorted(folder.glob("*train*.conllu"))
    if not paths:
        raise SystemExit(f"{folder} holds no training file of a treebank")
    return [
        clause
        for path in paths
        for sentence in re.findall("(?m)^# text = (.*)", path.read_text("utf-8"))
        for clause in clauses(sentence)
    ]


def clauses(text: str) -> list[str]:
    parts = re.split("(?<=[,;.?!]) | (?=and |but |then )", text)
    return [" ".join(b) for part in parts for b in batched(part.split(), MOST_WORDS)]


def general_task(
    texts: list[str], tasks: list[Task], pieces: list[str], size: int
) -> Task:
    """Mix texts and steps with copies that have other words, so that all words occur."""
    rng = random.Random(1)
    words = [piece for piece in pieces if piece.isalpha() and len(piece) > 2]
    steps = [[c for step in task.steps() for c in clauses(step.text)] for task in tasks]

    def varied(text: str) -> str:
        parts = text.split()
        # Long words carry the meaning, and the vocabulary starts with common ones.
        lengths = [len(part) for part in parts]
        for i in rng.choices(range(len(parts)), lengths, k=1 + len(parts) // 4):
            parts[i] = words[int(len(words) * rng.random() ** 1.5)]
        return " ".join(parts)

    sources = [*steps, *[texts] * (len(steps) // 3 if texts else 0)]
    mixed = texts + [varied(rng.choice(rng.choice(sources))) for _ in range(size)]
    rng.shuffle(mixed)
    return Task(
        SUITE, SUITE, [[Step(text, "") for text in b] for b in batched(mixed, 20)]
    )
