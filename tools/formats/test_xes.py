"""pm4py reads our XES and discovers a process in it. `make formats` writes the fits and runs this."""

import csv
import json
import os
import pathlib
import unittest

import pm4py

FITS = pathlib.Path(os.environ["FITS"])


class Discovery(unittest.TestCase):
    def test_pm4py_finds_every_step_and_every_arrow(self):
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

    def test_pm4py_finds_the_waits_of_the_input(self):
        log = pm4py.read_xes(str(FITS / "awkward" / "steps.xes"), show_progress_bar=False)
        waits, _, _ = pm4py.discover_performance_dfg(log)
        self.assertEqual({wait["median"] for wait in waits.values()}, {3600})
