//go:build unix

package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
)

func TestEachFitsEveryTaskAndNamesTheBadOne(t *testing.T) {
	survey := file(t, "survey.csv", "task,esd,text\ntea,1,boil water\ntea,1,drink\ntoast,1,toast bread\ntoast,1,eat\n"+strings.Repeat("soup,1,stir\n", 5001))
	out := t.TempDir()
	got := succeeds(t, command("fit", survey, "--each", "--out", out))
	mentions(t, got.stdout, "2 tasks fitted, 1 failed", "index.html")
	mentions(t, got.stderr, "soup failed: ", "5000")
	mentions(t, read(t, out, "toast", "assignments.csv"), "toast bread")
	for _, args := range [][]string{{"edit", out, "--events=1", "--out", t.TempDir()}, {"ask", out, "--paste"}, {"export", out}} {
		fails(t, command(args...), "several tasks", filepath.Join(out, "tea"))
	}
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

// pile has the write-ups of two examples, with ids that start with the example's name, and one of neither.
func pile(t *testing.T) string {
	text := "esd,text\nodd,saddle the horse\nodd,gallop\n"
	for _, example := range []datasets.Example{datasets.Coffee, datasets.Shower} {
		c, err := example.Load()
		check(t, err)
		for d, esd := range c.ESDs[:20] {
			for _, step := range esd.Steps {
				text += fmt.Sprintf("%s%d,\"%s\"\n", example, d, strings.ReplaceAll(step.Text, `"`, ""))
			}
		}
	}
	return file(t, "pile.csv", text)
}

// taskOf returns a write-up's task in a folder's write-ups.csv.
func taskOf(t *testing.T, dir, esd string) string {
	_, row, found := strings.Cut(read(t, dir, "write-ups.csv"), "\n"+esd+",")
	if !found {
		t.Fatalf("write-ups.csv lacks %s", esd)
	}
	return strings.Split(row, ",")[0]
}

func TestAPileIsNoticedSortedAndUsed(t *testing.T) {
	steps, out, labelled := pile(t), t.TempDir(), t.TempDir()
	mentions(t, succeeds(t, command("fit", steps, "--out", out)).stdout, "Unstable: the write-ups seem to be of 2 tasks", "coffee", "--each")
	got := succeeds(t, command("fit", steps, "--each", "--out", out))
	mentions(t, got.stdout, "2 tasks fitted")
	mentions(t, got.stderr, "found no task for ", `"odd"`)
	coffee, shower := taskOf(t, out, "coffee3"), taskOf(t, out, "shower3")
	if !strings.Contains(coffee, "coffee") || !strings.Contains(shower, "shower") || taskOf(t, out, "odd") != "" {
		t.Errorf("write-ups.csv is\n%s", read(t, out, "write-ups.csv"))
	}

	unseen := file(t, "new.txt", "turn on the shower\nwash with soap\ndry off with a towel\n\ntune the violin\nplay a scale\n\nput in a filter\nbrew the coffee\n")
	mentions(t, succeeds(t, command("label", out, unseen, "--out", labelled)).stdout, "5 steps of 2 write-ups", "no task for 1 more write-up")
	if taskOf(t, labelled, "1") != shower || taskOf(t, labelled, "2") != "" || taskOf(t, labelled, "3") != coffee {
		t.Errorf("the new write-ups.csv is\n%s", read(t, labelled, "write-ups.csv"))
	}
	fails(t, command("label", out, unseen, "--out", out), "holds a fit")
}

func TestTheIndexAndScoresFollowAnEdit(t *testing.T) {
	survey := file(t, "survey.csv", "task,esd,text,truth\ntea,1,boil water,a\ntea,1,drink,b\ntea,2,boil water,a\ntea,2,drink,b\ntoast,1,eat,c\n")
	out := t.TempDir()
	tea := filepath.Join(out, "tea")
	succeeds(t, command("fit", survey, "--each", "--gold-column=truth", "--out", out))
	succeeds(t, command("score", filepath.Join(tea, "assignments.csv"), "--event-column=event", "--gold-column=gold", "--out", tea))
	succeeds(t, command("edit", tea, "--merge=1,2", "--out", tea))
	succeeds(t, command("edit", tea, "--rename=1=all at once", "--out", tea))
	mentions(t, read(t, out, "index.html"), "all at once", "toast/report.html")
	mentions(t, read(t, out, "write-ups.csv"), "all at once", ",toast,")
	mentions(t, read(t, out, "tasks.csv"), "tea,tea,2,4,1,")
	if _, err := os.Stat(filepath.Join(tea, "scores.csv")); err == nil {
		t.Error("the scores outlived their fit")
	}
}
