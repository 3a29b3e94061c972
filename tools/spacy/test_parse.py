"""Take raw text through parse.py and the built command, as docs/roles.md says to."""

import csv
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SENTENCES = ROOT / "datasets" / "sentences"


def parse(*args: str | Path) -> subprocess.CompletedProcess[bytes]:
    """Run parse.py."""
    return subprocess.run(
        [sys.executable, Path(__file__).with_name("parse.py"), *args], capture_output=True, check=False
    )


class ParseTest(unittest.TestCase):
    """The way from text to roles."""

    def setUp(self) -> None:
        """Write a story as Notepad would."""
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.story = self.folder / "story.txt"
        text = "The dog chased\r\nthe cat.  The café closed.\r\n\r\nA mouse was chased by\tthe owl.\r\n"
        self.story.write_bytes(text.encode("utf-8-sig"))

    def test_text_gets_roles(self) -> None:
        """The passive's arguments share roles with the active's."""
        parsed = self.folder / "story.conllu"
        parsed.write_bytes(parse(self.story).stdout)
        subprocess.run(
            [ROOT / "bin" / "scriptmodel", "roles", parsed, "--out", self.folder], check=True, stdout=subprocess.DEVNULL
        )
        with (self.folder / "arguments.csv").open(encoding="utf-8") as file:
            names = {row["filler"]: row["name"] for row in csv.DictReader(file)}
        self.assertEqual(names, {"dog": "nsubj", "cat": "obj", "café": "nsubj", "mouse": "obj", "owl": "nsubj"})

    def test_the_bundled_parses_are_spacys(self) -> None:
        """The bundled file is what --reparse gives, but for ties that another processor may round the other way."""
        got = parse("--reparse", SENTENCES / "alternations.conllu").stdout.splitlines()
        want = (SENTENCES / "alternations-predicted.conllu").read_bytes().splitlines()
        self.assertLess(sum(a != b for a, b in zip(got, want, strict=True)), 10)

    def test_plain_text_is_not_reparsed(self) -> None:
        """The message names the cause."""
        done = parse("--reparse", self.story)
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertIn(b"story.txt is not CoNLL-U", done.stderr)
