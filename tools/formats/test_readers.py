"""pm4py discovers a process in our XES, and pandas reads our CSV. `make formats` writes the fits and runs this."""

import csv
import json
import os
import pathlib
import subprocess
import sys
import unittest

import pm4py

FITS = pathlib.Path(os.environ["FITS"])


class Discovery(unittest.TestCase):
    def test_pm4py_finds_every_step_and_every_arrow(self) -> None:
        for fit in (FITS / "coffee", FITS / "awkward"):
            with self.subTest(fit.name):
                log = pm4py.read_xes(str(fit / "steps.xes"), show_progress_bar=False)
                with (fit / "assignments.csv").open(encoding="utf-8") as f:
                    self.assertEqual(list(log["text"]), [row["text"] for row in csv.DictReader(f)])

                net, start, _ = pm4py.discover_petri_net_inductive(log)
                self.assertTrue(start)
                self.assertEqual({t.label for t in net.transitions} - {None}, set(log["concept:name"]))

                script = json.loads((fit / "script.json").read_text("utf-8"))
                name = {e["event"]: f"{e['event']}. {e['name']}" for e in script["events"]}
                follows, _, _ = pm4py.discover_dfg(log[log["event"] > 0])
                self.assertTrue(script["arrows"])
                for arrow in script["arrows"]:
                    self.assertGreaterEqual(follows[name[arrow["from"]], name[arrow["to"]]], arrow["esds"])

    def test_pm4py_finds_the_waits_of_the_input(self) -> None:
        log = pm4py.read_xes(str(FITS / "awkward" / "steps.xes"), show_progress_bar=False)
        waits, _, _ = pm4py.discover_performance_dfg(log)
        self.assertEqual({wait["median"] for wait in waits.values()}, {3600})


class Manual(unittest.TestCase):
    def test_the_lines_for_pandas_keep_every_id_and_step_as_it_is(self) -> None:
        page = (pathlib.Path(__file__).parents[2] / "docs" / "export.md").read_text("utf-8")
        lines = page.split("```python\n")[1].split("```")[0] + "print(steps[['esd', 'text']].to_json(orient='values'))"
        printed = subprocess.check_output([sys.executable, "-c", lines], cwd=FITS, text=True).splitlines()
        with (FITS / "coffee" / "assignments.csv").open(encoding="utf-8") as f:
            self.assertEqual(json.loads(printed[-1]), [[row["esd"], row["text"]] for row in csv.DictReader(f)])
