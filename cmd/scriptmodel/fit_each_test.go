//go:build unix

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachFitsEveryTaskAndNamesTheBadOne(t *testing.T) {
	survey := file(t, "survey.csv", "task,esd,text\ntea,1,boil water\ntea,1,drink\ntoast,1,toast bread\ntoast,1,eat\n"+strings.Repeat("soup,1,stir\n", 1001))
	out := t.TempDir()
	got := succeeds(t, command("fit", survey, "--each", "--out", out))
	mentions(t, got.stdout, "2 tasks fitted, 1 failed", "index.html")
	mentions(t, got.stderr, "soup failed: ", "1000")
	mentions(t, read(t, out, "toast", "assignments.csv"), "toast bread")
	fails(t, command("fit", survey, "--out", out), "--each")
	fails(t, command("fit", "--example=coffee", "--each", "--out", out), "--each or --example, not both")
	fails(t, command("fit", survey, "--each", "--vectors=v.npy", "--out", out), "--each or --vectors", "use --encoder")
	fails(t, command("fit", survey, "--each", "--resume", "--seed=2", "--out", out), "seed 1, not 2", "every task failed")
}

func TestEachSavesItsTasksOnAnInterrupt(t *testing.T) {
	survey, out := file(t, "survey.csv", "task,esd,text\ntea,1,boil water\ntoast,1,eat\n"), t.TempDir()
	victim := command("fit", survey, "--each", endless, "--checkpoint-every=1ns", "--workers=1", "--out", out)
	wait := start(t, victim)
	waitFor(t, filepath.Join(out, "tea", "model.scriptmodel"))
	check(t, victim.Process.Signal(os.Interrupt))
	if got := wait(); got.status != 130 || !strings.Contains(got.stderr, "--resume") {
		t.Errorf("exit status %d\n%s", got.status, got.stderr)
	}
}
