"""Read the labelled tasks that the encoder learns from, and divide them into folds."""

import csv
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

ASIDE = "-"
"""The label of a piece of prose that is no event of the script."""

FOLDS = 2

# `calls` is not here because its licence forbids it, nor `languages`, which is
# not English. `few-lists` only repeats `lists`.
SCORED_SUITES = (
    "desks",
    "few-stories",
    "lists",
    "recipes",
    "service",
    "stories",
    "troubleshooting",
)

# Tasks that describe the same scenario as a task of another name.
SAME_SCENARIO = {
    "bus": "riding-on-a-bus",
    "cake": "baking-a-cake",
    "flight": "flying-in-an-airplane",
    "library": "borrowing-a-book-from-the-library",
    "tree": "planting-a-tree",
    "baked-ziti": "cooking-pasta",
    "hotel-service-request": "hotel-book",
    "ride-status": "ride-book",
}


@dataclass(frozen=True)
class Step:
    text: str
    label: str
    """The step's event within its task, ASIDE, or empty if it is not known."""
    speaker: str = ""


@dataclass
class Task:
    suite: str
    name: str
    write_ups: list[list[Step]]

    def steps(self) -> list[Step]:
        """Return the distinct steps, in the order of their first use."""
        return list(dict.fromkeys(s for steps in self.write_ups for s in steps))


def read_tasks(data: Path, command: Path) -> list[Task]:
    """Read bench/, more/ and dialogues/. The command cuts prose into steps."""
    folders = [data / "bench" / suite for suite in SCORED_SUITES]
    tasks = []
    for folder in [*folders, data / "more", data / "dialogues"]:
        paths = sorted(folder.glob("*.csv"))
        if not paths:
            raise SystemExit(f"{folder} holds no CSV file")
        for path in paths:
            is_prose = path.with_suffix(".gold").exists()
            write_ups = read_prose(path, command) if is_prose else read_steps(path)
            tasks.append(Task(folder.name, path.stem, write_ups))
    return tasks


def rows_by_write_up(path: Path) -> dict[str, list[dict[str, str]]]:
    rows = defaultdict(list)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            rows[row["esd"]].append(row)
    return rows


def read_steps(path: Path) -> list[list[Step]]:
    """Read a row for each step. An unlabelled reply is known by what it answers."""
    write_ups = []
    for rows in rows_by_write_up(path).values():
        steps = []
        asked, asker = "", None
        for row in rows:
            given = row["gold"] if "gold" in row else row["event"]
            is_reply = asked and row.get("speaker") != asker
            label = given or (f"reply to {asked}" if is_reply else "")
            steps.append(Step(row["text"], label))
            asked, asker = given, row.get("speaker")
        write_ups.append(steps)
    return write_ups


def read_prose(path: Path, command: Path) -> list[list[Step]]:
    """Cut stories as a fit does, and label each piece by its first event's verb."""
    with tempfile.TemporaryDirectory() as out:
        shortest = ["--chains=1", "--iterations=2", "--burn-in=1"]
        arguments = [str(command), "fit", str(path), "--out", out, *shortest]
        subprocess.run(arguments, check=True, capture_output=True)
        pieces = rows_by_write_up(Path(out, "assignments.csv"))
    verbs = rows_by_write_up(path.with_suffix(".gold"))
    write_ups = []
    for name, (story,) in rows_by_write_up(path).items():
        steps = []
        end = 0
        for piece in pieces[name]:
            # The command guards a text that a spreadsheet would take for a formula.
            text = re.sub(r"^'(?=[-=+@])", "", piece["text"])
            start = story["text"].index(text, end)
            end = start + len(text)
            labels = [v["gold"] for v in verbs[name] if start <= int(v["offset"]) < end]
            ranked = sorted(labels, key=lambda label: (not label, label == ASIDE))
            steps.append(Step(text, ranked[0] if ranked else ""))
        write_ups.append(steps)
    return write_ups


def scenario(name: str) -> str:
    """Return one name for all the tasks that describe the same thing."""
    name = name.replace("_", "-")
    return SAME_SCENARIO.get(name, name)


def assign_folds(tasks: list[Task]) -> dict[str, int]:
    """Deal each scored suite's scenarios to the fold that has fewest of that suite."""
    folds: dict[str, int] = {}
    for suite in (*SCORED_SUITES, "written"):
        scenarios = [scenario(task.name) for task in tasks if task.suite == suite]
        for name in scenarios:
            dealt = [folds[other] for other in scenarios if other in folds]
            folds.setdefault(name, min(range(FOLDS), key=dealt.count))
    return folds


def write_folds(out: Path, data: Path, folds: dict[str, int]) -> None:
    """List the tasks, in bench/ and in `out`, that a fold's encoder never saw."""
    rows = [
        (task.parent.name, task.stem, folds[name])
        for task in sorted([*data.glob("bench/*/*.csv"), *out.glob("*/*.csv")])
        # The lots of a scenario are numbered.
        if (name := scenario(re.sub(r"-\d+$", "", task.stem))) in folds
    ]
    write_table(out / "folds.csv", [("suite", "task", "fold"), *rows])


def write_task(out: Path, task: Task) -> None:
    """Write a task as those of bench/ are written."""
    rows = [
        (number, step.text, step.label, step.speaker)
        for number, steps in enumerate(task.write_ups, 1)
        for step in steps
    ]
    header = ("esd", "text", "gold", "speaker")
    write_table(out / task.suite / f"{task.name}.csv", [header, *rows])


def write_table(path: Path, rows: Iterable[Iterable[object]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
