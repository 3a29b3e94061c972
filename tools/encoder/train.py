"""Train the built-in encoder, and one more for each fold of tasks that is left out.

All of them go on from one base, which sees no scenario of bench/. It learns mostly
to imitate all-MiniLM-L6-v2 on general text. Then each learns from its labelled tasks.
"""

import argparse
import base64
import copy
import json
import random
from pathlib import Path

import torch

import written
from export import export
from general import general_task, treebank_clauses
from learn import Settings, encode, learn, mean_average_precision
from student import Student
from tasks import (
    FOLDS,
    Task,
    assign_folds,
    read_tasks,
    scenario,
    write_folds,
    write_task,
)
from teacher import Teacher

BASE = Settings(
    batches=5000,
    rate=1.5e-3,
    imitation=20,
    general=0.7,
    temperature=0.12,
    neighbours=0.3,
)
FINAL = Settings(batches=2000, rate=6e-4, imitation=4, general=0.15)
VARIED_TEXTS = 200_000

REFERENCE_TEXTS = (
    "wait",
    "Boil the water.",
    "Then I unscrewed the lid, and poured it all out",
    "The PIN is not accepted!",
    "um , could you uh spell your last name for me ?",
    "Order #W2378156 ships to 12 Mill Rd. for $4.50+tax (ETA 17:15)",
    "Crème brûlée at the café — it’s “done”…",
    "get_user_details {'user_id': 7} [SEP] [UNK]",
    "Вскипятите воду 把水烧开 🍵",
    "",
    "a" * 101,
    "We boiled the water and waited. " * 20,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--tasks", type=Path, help="holds bench/, more/, dialogues/ and ewt/")
    add("--command", type=Path, help="the scriptmodel command, which cuts prose")
    add(
        "--folds",
        type=Path,
        help="gets fold-K.bin, which never saw fold K of folds.csv",
    )
    add("--package", type=Path, help="gets weights.bin and testdata/reference.jsonl")
    args = parser.parse_args()
    if missing := [name for name, value in vars(args).items() if value is None]:
        parser.error(f"--{missing[0]} is needed")

    # The matrices are too small to share among threads, and one gives the same bits.
    torch.set_num_threads(1)
    torch.manual_seed(1)
    tasks = read_tasks(args.tasks, args.command.resolve()) + written.written_tasks()
    folds = assign_folds(tasks)
    common = [task for task in tasks if scenario(task.name) not in folds]

    teacher = Teacher()
    sample = random.Random(1).sample(texts_of(common), 1000)
    base = Student(teacher, sample)
    clauses = treebank_clauses(args.tasks / "ewt")
    general = general_task(clauses, common, base.pieces, VARIED_TEXTS)
    taught = teacher.vectors(texts_of([general, *tasks]))
    learn(base, common, general, taught, BASE)

    def without(fold: int | None) -> Student:
        student = copy.deepcopy(base)
        seen = [t for t in tasks if folds.get(scenario(t.name), -1) != fold]
        learn(student, seen, general, taught, FINAL)
        return student

    for fold in range(FOLDS):
        student = without(fold)
        write(args.folds / f"fold-{fold}.bin", export(student, sample))
        report(fold, student, [t for t in tasks if folds.get(scenario(t.name)) == fold])
    for task in tasks:
        if task.suite == written.SUITE:  # The event model learns from these too.
            write_task(args.folds, task)
    write_folds(args.folds, args.tasks, folds)
    ship(without(None), sample, args.package)


def texts_of(tasks: list[Task]) -> list[str]:
    return list(dict.fromkeys(step.text for task in tasks for step in task.steps()))


def report(fold: int, student: Student, left_out: list[Task]) -> None:
    for task in left_out:
        steps = task.steps()[:250]
        vectors = encode(student, [step.text for step in steps])
        score = mean_average_precision(vectors, [step.label for step in steps])
        print(f"fold {fold}, {task.suite}/{task.name}: {score:.3f}", flush=True)


def ship(student: Student, sample: list[str], package: Path) -> None:
    """Write the weights, and the vectors that the Go code must reproduce."""
    write(package / "weights.bin", export(student, sample))
    lines = []
    for text in REFERENCE_TEXTS:
        vector = encode(student, [text])[0].numpy().astype("<f4").tobytes()
        line = {"text": text, "vector": base64.b64encode(vector).decode()}
        lines.append(json.dumps(line) + "\n")
    write(package / "testdata" / "reference.jsonl", "".join(lines).encode())


def write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(data)
    partial.replace(path)


if __name__ == "__main__":
    main()
