//go:build unix

package main_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const newCoffee = "grind the beans\ntune the harpsichord\ndrink the coffee\n\npour the coffee into a cup\n"

func TestLabelWritesWhatTheLibraryGives(t *testing.T) {
	fitted, out, steps := t.TempDir(), filepath.Join(t.TempDir(), "new"), file(t, "new.txt", newCoffee)
	succeeds(t, command(quickFit(fitted)...))
	before, path := snapshot(t, fitted), filepath.Join(fitted, "model.scriptmodel")
	got := succeeds(t, command("label", path, steps, "--out", out))
	mentions(t, got.stdout, "4 steps of 2 write-ups", "nats a word", "2 unknown")
	sameFiles(t, fitted, before)

	model, err := scriptmodel.Load(path)
	check(t, err)
	labelled, err := model.Label(corpus.Files(steps))
	check(t, err)
	assignments, err := table.CSV(labelled.Assignments())
	check(t, err)
	likelihood, err := table.CSV(labelled.Likelihood())
	check(t, err)
	want := map[string][]byte{"assignments.csv": assignments, "likelihood.csv": likelihood}
	for name, rows := range map[string]dataframe.DataFrame{"write-ups.csv": labelled.WriteUps(), "missing.csv": labelled.Missing(), "unusual.csv": labelled.Unusual()} {
		want[name], err = table.CSV(rows)
		check(t, err)
	}
	sameFiles(t, out, want)
	if header, _, _ := strings.Cut(read(t, fitted, "assignments.csv"), "\n"); !strings.HasPrefix(string(assignments), header+"\n") {
		t.Errorf("the columns are not fit's, %s", header)
	}
}

func TestLabelScoresAgainstTheGoldColumn(t *testing.T) {
	fitted := t.TempDir()
	succeeds(t, command("fit", file(t, "tea.txt", strings.Repeat("boil water\ndrink tea\n\n", 10)), "--out", fitted))
	steps := file(t, "new.csv", "esd,text,truth\n1,boil water,a\n1,drink tea,a\n2,boil water,\n")
	// One gold event in two clusters has precision 1 and recall 1/2.
	mentions(t, succeeds(t, command("label", fitted, steps, "--gold-column=truth", "--out", t.TempDir())).stdout, "events 0.67")
	if got := succeeds(t, command("label", fitted, steps, "--out", t.TempDir())).stdout; strings.Contains(got, "F1") {
		t.Errorf("a score without gold labels: %s", got)
	}
}

func TestAFitsFolderStandsForItsModel(t *testing.T) {
	script, roles := t.TempDir(), t.TempDir()
	succeeds(t, command(quickFit(script)...))
	mentions(t, succeeds(t, command("label", script, file(t, "new.txt", newCoffee), "--out", t.TempDir())).stdout, "4 steps")
	fails(t, command("roles", "--example", "--using", script, "--out", t.TempDir()), "roles.scriptmodel")
	succeeds(t, command("roles", "--example", "--out", roles))
	mentions(t, succeeds(t, command("roles", "--example", "--using", roles, "--out", t.TempDir())).stdout, "Labelled")
}

func TestLabelRefusesWithTheCause(t *testing.T) {
	fitted, out, steps := t.TempDir(), t.TempDir(), file(t, "new.txt", newCoffee)
	succeeds(t, command(quickFit(fitted)...))
	before, model := snapshot(t, fitted), filepath.Join(fitted, "model.scriptmodel")
	whole := read(t, model)
	for cause, args := range map[string][]string{
		"name the model":  {"--out", out},
		"name the files":  {model, "--out", out},
		"--out DIR":       {model, steps},
		"absent.model":    {"absent.model", steps, "--out", out},
		"absent.txt":      {model, "absent.txt", "--out", out},
		"new.txt":         {steps, model, "--out", out},
		"cut.scriptmodel": {file(t, "cut.scriptmodel", whole[:len(whole)/2]), steps, "--out", out},
		"give it to fit":  {model, steps, "--seed-column", "name", "--out", out},
		"holds a fit":     {model, steps, "--out", fitted},
	} {
		fails(t, command(append([]string{"label"}, args...)...), cause)
	}
	sameFiles(t, fitted, before)
	sameFiles(t, out, nil)
}

func TestOnlyTheNamedColumnSteers(t *testing.T) {
	steps := file(t, "tea.csv", "esd,text,seed\n1,boil the water,HEAT\n1,drink the tea,\n2,boil water,\n2,drink tea,\n")
	plain, steered, out := t.TempDir(), t.TempDir(), t.TempDir()
	succeeds(t, command("fit", steps, "--out", plain))
	if strings.Contains(read(t, plain, "events.csv"), "HEAT") {
		t.Error("a column steered the fit without being named")
	}
	succeeds(t, command("fit", steps, "--seed-column", "seed", "--out", steered))
	succeeds(t, command("label", filepath.Join(steered, "model.scriptmodel"), file(t, "new.txt", "boil some water\ndrink the tea\n"), "--out", out))
	mentions(t, read(t, out, "assignments.csv"), "boil some water,1,HEAT")
}

func TestLabelsShardsEqualOneRun(t *testing.T) {
	fitted, whole, shared := t.TempDir(), t.TempDir(), t.TempDir()
	succeeds(t, command(quickFit(fitted)...))
	var text strings.Builder
	for d := range 700 {
		fmt.Fprintf(&text, "grind the beans %s\ndrink coffee number %d\n\n", strings.Repeat("finely ", 120), d)
	}
	steps := file(t, "many.txt", text.String())
	mentions(t, succeeds(t, command("label", fitted, steps, "--out", whole)).stdout, "1400 steps of 700 write-ups")
	mentions(t, succeeds(t, command("label", fitted, steps, "--out", shared, "--shard=1/2")).stdout, "2 of the input's 3 parts")
	if stored, _ := filepath.Glob(filepath.Join(shared, ".scriptmodel-batches", "*totals")); len(stored) != 2 {
		t.Errorf("the shard stored %q", stored)
	}
	succeeds(t, command("label", fitted, steps, "--out", shared))
	sameFiles(t, shared, snapshot(t, whole))
	if rows := read(t, whole, "write-ups.csv"); strings.Count(rows, "\n") != 701 || !strings.Contains(rows, "\n700,") {
		t.Errorf("write-ups.csv has %d lines", strings.Count(rows, "\n"))
	}
	fails(t, command("label", fitted, steps, "--out", shared, "--shard="), "--shard is empty")
}
