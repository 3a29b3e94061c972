package slurm_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each of three shards gets six fits, slow enough to cancel one halfway.
const (
	grid = `examples = ["coffee", "shower"]
seeds = [1, 2, 3]

[settings]
rho0 = [0.5, 1, 2]
chains = 1
iterations = 1000
`
	fits = 18
)

func TestArrayWithACancelledTaskEqualsALocalRun(t *testing.T) {
	startCluster(t)
	script, err := filepath.Abs("sweep.sbatch")
	if err != nil {
		t.Fatal(err)
	}
	work := t.TempDir()
	command := filepath.Join(work, "scriptmodel")
	run(t, "go", "build", "-o", command, "../cmd/scriptmodel")
	t.Chdir(work)
	t.Setenv("SCRIPTMODEL", command)
	write(t, "my grid.toml", grid)
	submit := func(tasks string) string {
		return run(t, "sbatch", "--parsable", "--array="+tasks, script, "my grid.toml", "shared", "3")
	}
	stored := func() int {
		entries, _ := filepath.Glob("shared/fits/*.scores")
		return len(entries)
	}

	job := submit("1-3")
	waitUntil(t, "task 1 has stored a fit", func() bool { return stored() > 0 })
	run(t, "scancel", job+"_1")
	waitForEmptyQueue(t)
	if n := stored(); n <= fits*2/3 || n >= fits {
		t.Fatalf("%d of %d fits are stored; want two whole shards and part of the cancelled one", n, fits)
	}

	submit("1")
	waitForEmptyQueue(t)
	if n := stored(); n != fits {
		t.Fatalf("%d of %d fits are stored after task 1 ran again", n, fits)
	}

	if out := run(t, command, "sweep", "my grid.toml", "--out", "shared"); !strings.Contains(out, "18 fits: 0 new, 18 stored, 0 failed") {
		t.Errorf("the merge did not use the array's fits:\n%s", out)
	}
	run(t, command, "sweep", "my grid.toml", "--out", "local")
	if array, local := readTable(t, "shared"), readTable(t, "local"); array != local || strings.Count(local, "\n") != fits+1 {
		t.Errorf("the array gave\n%s\nand a local run\n%s", array, local)
	}
}

func readTable(t *testing.T, dir string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, "sweep.csv"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
