"""Parse English with spaCy and print CoNLL-U for `scriptmodel roles`.

    parse.py story.txt > story.conllu
    parse.py --reparse labelled.conllu > predicted.conllu

Plain text has a blank line between paragraphs. With --reparse, a CoNLL-U file keeps its
tokens, its predicates and its role columns, and gets spaCy's lemmas, tags and trees.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

ROLESET = 10  # the column, from 0, that marks a predicate


def columns(token: Token, start: int) -> list[str]:
    """Return the ten CoNLL-U columns of a token whose sentence begins at start."""
    head = 0 if token.head == token else token.head.i - start + 1
    cells = [str(token.i - start + 1), token.text, token.lemma_, token.pos_, token.tag_]
    cells += [str(token.morph), str(head), token.dep_, "", ""]
    return [cell or "_" for cell in cells]


def blocks(text: str) -> list[str]:
    """Split text at blank lines."""
    return [block for block in re.split(r"\n\s*\n", text) if block.strip()]


def parse(nlp: Language, text: str) -> Iterator[list[list[str]]]:
    """Yield the rows of each sentence of plain text."""
    for doc in nlp.pipe(" ".join(block.split()) for block in blocks(text)):
        for sentence in doc.sents:
            yield [columns(token, sentence.start) for token in sentence]


def words(rows: list[list[str]]) -> list[list[str]]:
    """Leave out comments, multiword tokens and empty nodes."""
    return [row for row in rows if row[0].isdigit()]


def is_conllu(text: str) -> bool:
    """Tell whether every line is blank, a comment, or has the ten columns."""
    lines = (line for line in text.split("\n") if line.strip() and not line.startswith("#"))
    return all(len(line.split("\t")) >= ROLESET for line in lines)


def one_sentence(nlp: Language, rows: list[list[str]]) -> Doc:
    """Return the rows' words as a document that the parser may not split."""
    forms = [row[1] for row in words(rows)]
    return Doc(nlp.vocab, words=forms, sent_starts=[i == 0 for i in range(len(forms))])


def reparse(nlp: Language, text: str) -> Iterator[list[list[str]]]:
    """Yield the rows of each CoNLL-U sentence with predicted syntax."""
    sentences = [[line.split("\t") for line in block.strip("\n").split("\n")] for block in blocks(text)]
    for rows, doc in zip(sentences, nlp.pipe(one_sentence(nlp, rows) for rows in sentences), strict=True):
        for row, token in zip(words(rows), doc, strict=True):
            predicted = columns(token, 0)
            if len(row) > ROLESET and row[ROLESET] not in ("", "_"):
                predicted[2:4] = row[2:4]  # both parses are scored on the same verbs
            row[:ROLESET] = predicted
        yield rows


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="UTF-8 files")
    parser.add_argument("--reparse", action="store_true", help="the files are CoNLL-U")
    args = parser.parse_args()
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    for path in args.files:
        try:
            text = path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            sys.exit(f"cannot read {path}: {error}")
        if args.reparse and not is_conllu(text):
            sys.exit(f"{path} is not CoNLL-U: leave out --reparse for plain text")
        if any(len(block) > nlp.max_length for block in blocks(text)):
            sys.exit(f"{path} has a paragraph of over {nlp.max_length} characters: break it with blank lines")
        for rows in (reparse if args.reparse else parse)(nlp, text):
            sys.stdout.buffer.write(("".join("\t".join(row) + "\n" for row in rows) + "\n").encode())


if __name__ == "__main__":
    main()
