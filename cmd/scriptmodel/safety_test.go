//go:build unix

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNoCommandOverwritesAUsersFile(t *testing.T) {
	fitted := t.TempDir()
	succeeds(t, command(quickFit(fitted)...))
	for name, args := range map[string][]string{
		"participants.csv": quickFit(t.TempDir()),
		"assignments.csv":  {"label", fitted, "--example=shower"},
		"arguments.csv":    {"roles", "--example"},
		"summary.csv":      {"sweep", gridFile(t, "examples = ['coffee']\nsettings.iterations = 2")},
		"figure-3.1.txt":   {"reproduce", "figure-3.1"},
	} {
		out := filepath.Dir(file(t, name, "my own"))
		args = append(args, "--out", out)
		backup := filepath.Join(out, "backup-1", name)
		mentions(t, succeeds(t, command(args...)).stderr, backup)
		if read(t, backup) != "my own" || read(t, out, name) == "my own" {
			t.Errorf("%s: the user's file or the result is lost", args[0])
		}
	}
}

func TestARefitKeepsCorrectionsAndReplacesTheRest(t *testing.T) {
	out := t.TempDir()
	assignments := filepath.Join(out, "assignments.csv")
	succeeds(t, command(quickFit(out)...))
	const corrected = "esd,text,mine\n1,boil water,boil\n1,drink tea,\n"
	check(t, os.WriteFile(assignments, []byte(corrected), 0o600))
	succeeds(t, command("fit", assignments, "--seed-column=mine", "--out", out))
	sameFiles(t, filepath.Join(out, "backup-1"), map[string][]byte{"assignments.csv": []byte(corrected)})
	fails(t, command("fit", filepath.Join(out, "backup-1"), "--out", out+"/backup-1/."), "mixed with the input")
}

func TestARefitKeepsFilesPrivate(t *testing.T) {
	out := t.TempDir()
	succeeds(t, command(quickFit(out)...))
	for name := range snapshot(t, out) {
		check(t, os.Chmod(filepath.Join(out, name), 0o600))
	}
	check(t, os.Remove(filepath.Join(out, "steps.xes")))
	succeeds(t, command(quickFit(out, "--seed=2")...))
	for name := range snapshot(t, out) {
		if info, err := os.Stat(filepath.Join(out, name)); err != nil || info.Mode() != 0o600 {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
}

func TestNoOlderResultStaysBesideAFit(t *testing.T) {
	fitted := t.TempDir()
	succeeds(t, command(quickFit(fitted)...))
	for _, recorded := range []bool{true, false} {
		out := t.TempDir()
		succeeds(t, command("label", fitted, "--example=shower", "--out", out))
		if !recorded { // The first release kept no record.
			check(t, os.Remove(filepath.Join(out, ".scriptmodel-written")))
		}
		succeeds(t, command(quickFit(out)...))
		files := snapshot(t, out)
		if _, backedUp := files["backup-1"]; files["likelihood.csv"] != nil || backedUp == recorded {
			t.Errorf("recorded %v: likelihood.csv stayed, or backed up is %v", recorded, backedUp)
		}
	}
}

func TestNoStepBecomesAFormulaAfterASemicolon(t *testing.T) {
	out, again := t.TempDir(), t.TempDir()
	succeeds(t, command("fit", file(t, "steps.txt", "eat\npay;=1+1;bill\n\neat\npay\n"), "--out", out))
	succeeds(t, command("fit", filepath.Join(out, "assignments.csv"), "--out", again))
	for name, data := range snapshot(t, out) {
		if strings.HasSuffix(name, ".csv") && strings.Contains(string(data), ";=") {
			t.Errorf("%s has a formula:\n%s", name, data)
		}
	}
	mentions(t, read(t, again, "steps.xes"), "pay;=1+1;bill")
}

func TestWhatIsMadeOfPrivateResultsIsPrivate(t *testing.T) {
	out := t.TempDir()
	succeeds(t, command("fit", file(t, "tea.txt", tea), "--each", "--out", out))
	fitted := filepath.Join(out, "tea")
	check(t, os.Chmod(filepath.Join(out, "tasks.csv"), 0o600))
	check(t, os.Chmod(filepath.Join(fitted, "assignments.csv"), 0o600))
	edited, labelled := t.TempDir(), t.TempDir()
	succeeds(t, command("edit", fitted, "--rename=1=start", "--out", edited))
	succeeds(t, command("label", fitted, "--example=coffee", "--out", labelled))
	succeeds(t, command("fit", file(t, "soup.txt", tea), "--each", "--out", out))
	for _, dir := range []string{edited, labelled, filepath.Join(out, "soup")} {
		if info, err := os.Stat(filepath.Join(dir, "assignments.csv")); err != nil || info.Mode() != 0o600 {
			t.Errorf("%s: %v, %v", dir, info.Mode(), err)
		}
	}
}
