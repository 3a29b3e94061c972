package slurm_test

import (
	"os"
	"path/filepath"
	"slices"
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

// onCluster starts a cluster, builds the command and moves to an empty folder.
func onCluster(t *testing.T, batchFile string) (script, command string) {
	startCluster(t)
	script, err := filepath.Abs(batchFile)
	if err != nil {
		t.Fatal(err)
	}
	work := t.TempDir()
	command = filepath.Join(work, "scriptmodel")
	run(t, "go", "build", "-o", command, "../cmd/scriptmodel")
	t.Chdir(work)
	t.Setenv("SCRIPTMODEL", command)
	return script, command
}

func TestArraysFitTasksAndLabel(t *testing.T) {
	script, command := onCluster(t, "shard.sbatch")
	write(t, "my tasks.csv", "task,esd,text\ntea,1,boil water\ntea,1,drink\ntoast,2,toast bread\ntoast,2,eat\n")
	for _, job := range []struct {
		out, stored string
		args        []string
	}{
		{"fitted", "*/report.html", []string{"fit", "my tasks.csv", "--each", "--out"}},
		{"labelled", ".scriptmodel-batches/*totals", []string{"label", "fitted", "my tasks.csv", "--out"}},
	} {
		run(t, "sbatch", slices.Concat([]string{"--array=1-2", script, "2"}, job.args, []string{job.out})...)
		waitForEmptyQueue(t)
		if stored, _ := filepath.Glob(filepath.Join(job.out, job.stored)); len(stored) != 2 {
			t.Fatalf("the array of %s stored %q", job.args[0], stored)
		}
		run(t, command, append(job.args, job.out)...)
		run(t, command, append(job.args, "local-"+job.out)...)
		if array, local := readTable(t, job.out, "write-ups.csv"), readTable(t, "local-"+job.out, "write-ups.csv"); array != local {
			t.Errorf("the array gave\n%s\nand a local run\n%s", array, local)
		}
	}
}

func TestArrayWithACancelledTaskEqualsALocalRun(t *testing.T) {
	script, command := onCluster(t, "sweep.sbatch")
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
	if array, local := readTable(t, "shared", "sweep.csv"), readTable(t, "local", "sweep.csv"); array != local || strings.Count(local, "\n") != fits+1 {
		t.Errorf("the array gave\n%s\nand a local run\n%s", array, local)
	}
}

func readTable(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
