"""A few batches of training on the written tasks, and the division into folds."""

import csv
import random
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

import torch

from export import export
from general import general_task
from learn import encode, learn, mean_average_precision
from student import Student
from tasks import Step, Task, assign_folds, read_steps, scenario, write_folds
from teacher import Teacher
from train import FINAL, texts_of
from written import DRILLS, written_tasks


class TrainingTest(unittest.TestCase):
    def test_a_few_batches_bring_the_steps_of_an_event_together(self) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(1)
        tasks = [task for task in written_tasks() if task.suite == DRILLS]
        seen = tasks[-4:]
        teacher = Teacher()
        student = Student(teacher, random.Random(1).sample(texts_of(seen), 200))
        general = general_task([], seen, student.pieces, 100)

        def score() -> float:
            return sum(
                mean_average_precision(
                    encode(student, [step.text for step in task.steps()]),
                    [step.label for step in task.steps()],
                )
                for task in seen
            ) / len(seen)

        before = score()
        taught = teacher.vectors(texts_of([general, *seen]))
        learn(student, seen, general, taught, replace(FINAL, batches=30))
        trained = score()
        self.assertGreater(trained, before + 0.1)
        self.assertLess(len(export(student, texts_of(seen)[:100])), 8e6)
        self.assertAlmostEqual(score(), trained, delta=0.01, msg="rounding hurts")


class TasksTest(unittest.TestCase):
    def test_no_pattern_is_left_unfilled(self) -> None:
        for text in texts_of(written_tasks()):
            self.assertRegex(text, "^[^<>{}|;]+$")

    def test_a_scenario_is_in_one_fold(self) -> None:
        names = ["lists/baking-a-cake", "lists/riding-on-a-bus", "stories/bus"]
        paths = [Path(name) for name in names]
        folds = assign_folds([Task(p.parent.name, p.name, []) for p in paths])
        self.assertNotIn(scenario("making-coffee"), folds)
        with tempfile.TemporaryDirectory() as folder:
            data = Path(folder)
            for name in [*names, "few-lists/riding-on-a-bus-2", "calls/taxi-1"]:
                (data / "bench" / name).parent.mkdir(parents=True, exist_ok=True)
                (data / "bench" / f"{name}.csv").touch()
            write_folds(data, data, folds)
            rows = csv.DictReader((data / "folds.csv").read_text().splitlines())
        self.assertEqual(
            {row["task"]: row["fold"] for row in rows},
            {"baking-a-cake": "0"}
            | dict.fromkeys(["riding-on-a-bus", "riding-on-a-bus-2", "bus"], "1"),
        )

    def test_a_reply_is_labelled_by_what_it_answers(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "desk.csv")
            rows = "1,Name?,ask,agent\n1,Kim,,user\n1,Hello?,,user\n"
            path.write_text("esd,text,gold,speaker\n" + rows)
            (steps,) = read_steps(path)
        self.assertEqual(steps[1:], [Step("Kim", "reply to ask"), Step("Hello?", "")])
