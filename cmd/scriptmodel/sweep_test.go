//go:build unix

package main_test

import (
	"encoding/csv"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// quickGrid has eight fits with gold events, and eight without.
const quickGrid = `examples = ["coffee"]
seeds = [1, 2]
folds = 2

[scenarios."=tea"]
files = ["tea.txt"]

[settings]
chains = 1
iterations = 10
gamma = [0.1, 1]
no-gmm = [false, true]
`

// gridFile writes a grid beside the file tea.txt.
func gridFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(filepath.Dir(file(t, "tea.txt", tea)), "grid.toml")
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func countRows(t *testing.T, text string) int {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	check(t, err)
	return len(rows)
}

func TestSweepWritesTablesAndFigures(t *testing.T) {
	out := t.TempDir()
	got := succeeds(t, command("sweep", gridFile(t, quickGrid), "--out", out))
	mentions(t, got.stdout, "16 fits: 16 new, 0 stored, 0 failed", "events_f1", "label_free_score", "gamma=", "What matters")
	holds := func(patterns ...string) {
		t.Helper()
		want := []string{"best.csv", "fits", "importance.csv", "summary.csv", "sweep.csv"}
		for _, pattern := range patterns {
			for _, score := range []string{"events_f1", "held_out_per_word", "label_free_score"} {
				want = append(want, strings.Replace(pattern, "*", score, 1))
			}
		}
		slices.Sort(want)
		if names := slices.Sorted(maps.Keys(snapshot(t, out))); !slices.Equal(names, slices.Compact(want)) {
			t.Fatalf("the folder holds %q, want %q", names, want)
		}
	}
	holds("curve-*-gamma.svg", "curve-*-no-gmm.svg", "heat-*-gamma-no-gmm.svg")
	for name, lines := range map[string]int{"sweep.csv": 17, "summary.csv": 21} {
		if text := read(t, out, name); countRows(t, text) != lines || !strings.Contains(text, "'=tea,") {
			t.Errorf("%s should have %d lines and no formula:\n%s", name, lines, text)
		}
	}
	mentions(t, read(t, out, "summary.csv"), "score,scenario,gamma,no-gmm,mean,sd,seeds\n")

	check(t, os.WriteFile(filepath.Join(out, "curve-events_f1-mine.svg"), nil, 0o600))
	smaller := strings.Replace(quickGrid, "[false, true]", "false", 1)
	mentions(t, succeeds(t, command("sweep", gridFile(t, smaller), "--out", out)).stdout, "0 new, 8 stored")
	holds("curve-*-gamma.svg", "curve-events_f1-mine.svg")
}

func TestSweepPassesOnTheReadersWarnings(t *testing.T) {
	steps := file(t, "steps.txt", tea)
	check(t, os.WriteFile(filepath.Join(filepath.Dir(steps), "photo.png"), nil, 0o600))
	grid, out := gridFile(t, "settings.iterations = 2\n[scenarios.mine]\nfiles = ['"+filepath.Dir(steps)+"']"), t.TempDir()
	for _, more := range []string{"--shard=1/1", "--workers=1"} { // The second run fits nothing.
		mentions(t, succeeds(t, command("sweep", grid, "--out", out, more)).stderr, "photo.png")
	}
}

func TestShardsThatRunAtOnceMergeToTheSameFiles(t *testing.T) {
	grid, shared, local := gridFile(t, quickGrid), t.TempDir(), t.TempDir()
	first := start(t, command("sweep", grid, "--out", shared, "--shard=1/3"))
	mentions(t, succeeds(t, command("sweep", grid, "--out", shared, "--shard=3/3")).stdout, "5 fits: 5 new")
	mentions(t, first().stdout, "6 fits: 6 new")
	mentions(t, succeeds(t, command("sweep", grid, "--out", shared)).stdout, "5 new, 11 stored")
	succeeds(t, command("sweep", grid, "--out", local, "--workers=1"))
	sameFiles(t, shared, snapshot(t, local))
}

func TestAKilledOrInterruptedSweepGoesOn(t *testing.T) {
	// One worker takes the fits in order, so the endless one comes second.
	const grid = "examples = ['coffee']\nsettings.chains = 1\nsettings.iterations = "
	for signal, status := range map[os.Signal]int{os.Kill: -1, os.Interrupt: 130} {
		out := t.TempDir()
		victim := command("sweep", gridFile(t, grid+"[5, 100000000]"), "--out", out, "--workers=1")
		wait := start(t, victim)
		waitFor(t, filepath.Join(out, "fits", "[^.]*.scores"))
		check(t, victim.Process.Signal(signal))
		got := wait()
		if got.status != status || signal == os.Interrupt && !strings.Contains(got.stderr, "1 of 2 fits stored") {
			t.Errorf("%v: exit status %d\n%s", signal, got.status, got.stderr)
		}
		mentions(t, succeeds(t, command("sweep", gridFile(t, grid+"[5, 6]"), "--out", out)).stdout, "1 new, 1 stored")
	}
}

func TestSweepNamesMistakesAndFailedFits(t *testing.T) {
	const coffee = "examples = ['coffee']\nsettings.iterations = 5\n"
	out := t.TempDir()
	got := succeeds(t, command("sweep", gridFile(t, coffee+"seeds = [1, 2]\nsettings.chains = [0, 1]\nsettings.beta-plus = [1, 2]"), "--out", out))
	mentions(t, got.stderr, "4 fits failed: setting chains is 0", "(at chains=0)", "beta-plus made no difference to events_f1", "beta-plus has no effect")
	if strings.Contains(got.stderr, "chains made no difference") {
		t.Error("a failed fit counted as a score")
	}
	mentions(t, read(t, out, "sweep.csv"), "setting chains is 0")

	before := snapshot(t, out)
	for _, c := range []struct{ args, words []string }{
		{nil, []string{"grid file"}},
		{[]string{"missing.toml"}, []string{"missing.toml"}},
		{[]string{gridFile(t, coffee+"seed = 1")}, []string{"grid.toml", "line 3", `"seed"`}},
		{[]string{gridFile(t, "examples = ['tea']")}, []string{`"tea"`, "coffee"}},
		{[]string{gridFile(t, coffee+"settings.chains = 0")}, []string{"chains is 0", "every fit failed"}},
		{[]string{gridFile(t, coffee), "--shard=0/2"}, []string{"0/2", "from 1"}},
		{[]string{gridFile(t, coffee), "--shard="}, []string{"I/N"}},
	} {
		fails(t, command(append([]string{"sweep", "--out", out}, c.args...)...), c.words...)
	}
	fails(t, limited("-f 1", "sweep", gridFile(t, quickGrid), "--out", out), "cannot write "+out)
	sameFiles(t, out, before)
}
