"""Model-written tasks, made from the patterns in the folder `written`.

A file has lines of three kinds, besides comments that start with ";":

    # NAME                      starts a task
    <slot> = VALUE | VALUE      lists the values of a slot, for the rest of the files
    EVENT: WORDING | WORDING    lists ways to put an event

In a value or a wording, {this/that} is a choice, and <slot> is one of the slot's
values. A value may have forms, as in "pay;paid", which are <slot1> and <slot2>. A
slot in an event's name makes an event of each value, and is fixed in a write-up.
"""

import random
import re
from collections import defaultdict
from pathlib import Path

from tasks import Step, Task

SUITE = "written"
WRITE_UPS = 24
WORDINGS = 3
"""How many times a write-up puts each event."""

SLOT = re.compile(r"<([a-z]+)(\d?)>")
CHOICE = re.compile(r"{([^{}]*)}")

type Patterns = dict[str, list[str]]


def written_tasks() -> list[Task]:
    slots: Patterns = {}
    tasks: dict[str, Patterns] = defaultdict(dict)
    for path in sorted(Path(__file__).with_name(SUITE).glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("# "):
                events = tasks[line[2:]]
            elif line.startswith("<") and " = " in line:
                name, values = line.split(" = ")
                slots[name.strip("<>")] = values.split(" | ")
            elif line and not line.startswith(";"):
                name, wordings = line.split(": ", 1)
                events[name] = wordings.split(" | ")
    rng = random.Random(1)
    return [
        Task(SUITE, name, [write_up(events, slots, rng) for _ in range(WRITE_UPS)])
        for name, events in tasks.items()
    ]


def write_up(events: Patterns, slots: Patterns, rng: random.Random) -> list[Step]:
    named = [name for event in events for name, _ in SLOT.findall(event)]
    fixed = {name: [rng.choice(slots[name])] for name in named}
    steps = []
    for event, wordings in events.items():
        label = SLOT.sub(lambda slot: fixed[slot[1]][0], event)
        for wording in rng.choices(wordings, k=WORDINGS):
            steps.append(Step(fill(wording, slots | fixed, rng), label))
    return steps


def fill(pattern: str, slots: Patterns, rng: random.Random) -> str:
    """Replace a pattern's slots and choices."""
    values = {name: rng.choice(slots[name]) for name, _ in SLOT.findall(pattern)}

    def form(slot: re.Match[str]) -> str:
        return fill(values[slot[1]].split(";")[int(slot[2] or 1) - 1], slots, rng)

    text = SLOT.sub(form, pattern)
    while CHOICE.search(text):
        text = CHOICE.sub(lambda choice: rng.choice(choice[1].split("/")), text)
    return " ".join(text.split())
