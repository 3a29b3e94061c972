"""Texts as they come from a hurried typist or from a transcript of speech."""

import random
import re

OPENERS = ("um", "uh", "okay", "ok", "well", "so", "oh", "and", "alright", "let me see")
FILLERS = ("um", "uh", "er", "like", "you know", "i mean")
DIGITS = (
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
)


def garble(text: str, rng: random.Random) -> str:
    """Change how a text is put, but not what it says."""
    return rng.choice((mistyped, spoken))(text, rng)


def mistyped(text: str, rng: random.Random) -> str:
    words = text.rstrip(".?!").split()
    for i, word in enumerate(words):
        if len(word) > 4 and rng.random() < 0.12:
            at = rng.randrange(1, len(word) - 1)
            dropped, doubled, swapped = "", word[at] * 2, word[at + 1] + word[at]
            slip = rng.choice((dropped, doubled, swapped))
            words[i] = word[:at] + slip + word[at + 1 + (slip == swapped) :]
    return " ".join(words)


def spoken(text: str, rng: random.Random) -> str:
    if rng.random() < 0.3:
        text = re.sub("[0-9]", lambda digit: f" {DIGITS[int(digit[0])]} ", text)
    text = re.sub("[.,?!]", lambda mark: rng.choice((mark[0], ".", "")), text)
    words = [rng.choice(OPENERS) + rng.choice(",. ")] if rng.random() < 0.4 else []
    for word in text.split():
        if rng.random() < 0.07:
            words.append(rng.choice((word, rng.choice(FILLERS) + rng.choice(", "))))
        words.append(word)
    return " ".join(words)
