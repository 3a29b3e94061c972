"""Model-written tasks, made from the patterns in the folder `written`.

A file has lines of four kinds, besides comments that start with ";":

    # NAME                      starts a task
    <slot> = VALUE | VALUE      lists the values of a slot, for the rest of the files
    EVENT: WORDING | WORDING    lists ways to put an event
    > EVENT, SPEAKER/EVENT      is a route that a write-up may take

In a value or a wording, {this/that} is a choice, and <slot> is one of the slot's
values. A value may have forms, as in "pay;paid", which are <slot1> and <slot2>. A
slot in an event's name makes an event of each value, and is fixed in a write-up.
"""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from tasks import Step, Task

SUITE = "written"
"""Tasks with routes, which are like real ones and are dealt into folds."""
DRILLS = "drills"
"""Tasks without, which are only lists of wordings."""

WRITE_UPS = 40
WORDINGS = 3
"""How many times a drill puts each event."""

SLOT = re.compile(r"<([a-z]+)(\d?)>")
CHOICE = re.compile(r"{([^{}]*)}")

type Patterns = dict[str, list[str]]


@dataclass
class Script:
    events: Patterns = field(default_factory=dict)
    routes: list[list[str]] = field(default_factory=list)


def written_tasks() -> list[Task]:
    slots: Patterns = {}
    scripts: dict[str, Script] = defaultdict(Script)
    for path in sorted(Path(__file__).with_name(SUITE).glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line.startswith("# "):
                script = scripts[line[2:].replace(" ", "-").replace("'", "")]
            elif line.startswith("> "):
                script.routes.append(line[2:].split(", "))
            elif line.startswith("<") and " = " in line:
                name, values = line.split(" = ")
                slots[name.strip("<>")] = values.split(" | ")
            elif line and not line.startswith(";"):
                name, wordings = line.split(": ", 1)
                script.events[name] = wordings.split(" | ")
    rng = random.Random(1)
    tasks = []
    for name, script in scripts.items():
        suite, make = (SUITE, follow_route) if script.routes else (DRILLS, drill)
        write_ups = [make(script, slots, rng) for _ in range(WRITE_UPS)]
        tasks.append(Task(suite, name, write_ups))
    return tasks


def follow_route(script: Script, slots: Patterns, rng: random.Random) -> list[Step]:
    steps = []
    for stop in rng.choice(script.routes):
        speaker, _, event = stop.rpartition("/")
        text = fill(rng.choice(script.events[event]), slots, rng)
        steps.append(Step(text, event, speaker))
    return steps


def drill(script: Script, slots: Patterns, rng: random.Random) -> list[Step]:
    """Put every event a few times."""
    named = [name for event in script.events for name, _ in SLOT.findall(event)]
    fixed = {name: [rng.choice(slots[name])] for name in named}
    steps = []
    for event, wordings in script.events.items():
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
