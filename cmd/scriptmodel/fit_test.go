//go:build unix

package main_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

const tea = `boil the water
put a tea bag in the cup
pour the water
drink the tea

get a cup
boil water
pour water into the cup
drink

boil some water
add the tea bag
drink the tea
`

// quickFit returns the arguments of a short fit of a bundled example.
func quickFit(out string, more ...string) []string {
	return slices.Concat(strings.Fields("fit --example coffee --chains 2 --iterations 60 --burn-in 20 --out"), []string{out}, more)
}

func TestFitWritesThePromisedFiles(t *testing.T) {
	out := filepath.Join(t.TempDir(), "new", "results")
	got := succeeds(t, command("fit", file(t, "tea.txt", tea), "--out", out))
	mentions(t, got.stdout, "boil", "drink", "report.html")
	if strings.Contains(got.stderr, "\r") {
		t.Errorf("a progress bar was drawn with no terminal: %q", got.stderr)
	}
	for name, start := range map[string]string{
		"assignments.csv":   "esd,position,text,event",
		"participants.csv":  "esd,position,head,participant",
		"inversions.csv":    "esd,event,inversions,name",
		"events.csv":        "event,name,steps,realization,rho",
		"model.scriptmodel": "scriptmodel model version ",
		"report.html":       "<!",
	} {
		if !strings.HasPrefix(read(t, out, name), start) {
			t.Errorf("%s does not start with %q", name, start)
		}
	}
	if rows := strings.Count(read(t, out, "assignments.csv"), "\n") - 1; rows != 11 {
		t.Errorf("%d assignments for 11 steps", rows)
	}
}

func TestOnlyGoldLabelsGiveScores(t *testing.T) {
	steps := file(t, "steps.csv", "esd,text,truth\n1,boil water,boil\n1,drink tea,drink\n2,boil water,boil\n2,drink tea,drink\n")
	mentions(t, succeeds(t, command("fit", steps, "--out", t.TempDir(), "--gold-column=truth")).stdout, "gold labels: events 1.00")
	if got := succeeds(t, command("fit", steps, "--out", t.TempDir())).stdout; strings.Contains(got, "gold") {
		t.Errorf("a column that was not named gave scores:\n%s", got)
	}
}

func TestTheSeedAloneDecidesTheBytes(t *testing.T) {
	first, reseeded := t.TempDir(), t.TempDir()
	succeeds(t, command(quickFit(first, "--chains=3", "--workers=1")...))
	for _, workers := range []string{"2", "7"} {
		again := t.TempDir()
		succeeds(t, command(quickFit(again, "--chains=3", "--workers", workers)...))
		sameFiles(t, again, snapshot(t, first))
	}
	succeeds(t, command(quickFit(reseeded, "--chains=3", "--seed=2")...))
	if read(t, first, "assignments.csv") == read(t, reseeded, "assignments.csv") {
		t.Error("another seed gave the same assignments")
	}
}

func TestFlagsChangeThePresetInAnyOrder(t *testing.T) {
	out := t.TempDir()
	succeeds(t, command("fit", file(t, "tea.txt", tea), "--out", out, "--rho0=2.5", "--no-covar", "--preset=thesis", "--iterations=5"))
	fit, err := scriptmodel.Load(filepath.Join(out, "model.scriptmodel"))
	check(t, err)
	want := scriptmodel.Thesis().Until(5)
	want.Rho0, want.NoCovar = 2.5, true
	if fit.Config() != want {
		t.Errorf("got\n%#v\nwant\n%#v", fit.Config(), want)
	}
}

func TestEveryFlagIsInTheHelpAndTheManual(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(checkout, "docs", "*.md"))
	check(t, err)
	help, settings, manual := succeeds(t, command("fit", "--help")).stdout, read(t, checkout, "docs", "model.md"), ""
	for _, setting := range scriptmodel.Settings() {
		mentions(t, help, "--"+setting.Name+" ")
		mentions(t, settings, "`"+setting.Name+"`")
		manual += "--" + setting.Name + " " // That page lists them without their dashes.
	}
	for _, page := range pages {
		manual += read(t, page)
	}
	for _, name := range []string{"fit", "inspect", "edit", "label", "roles", "sweep", "score", "reproduce", "download"} {
		help := succeeds(t, command(name, "--help")).stdout
		mentions(t, help, "Examples:")
		mentions(t, read(t, checkout, "docs", "command.md"), "\n| [`"+name+"`]")
		for _, match := range regexp.MustCompile(`(?m)^ +(--[a-z0-9-]+)`).FindAllStringSubmatch(help, -1) {
			if !regexp.MustCompile(match[1] + `[^a-z0-9-]`).MatchString(manual) {
				t.Errorf("the manual lacks %s %s", name, match[1])
			}
		}
	}
}

func TestVersionAndCompletion(t *testing.T) {
	mentions(t, succeeds(t, command("--version")).stdout, "scriptmodel version ", "built with go")
	mentions(t, succeeds(t, command("completion", "bash")).stdout, "__start_scriptmodel")
	mentions(t, succeeds(t, command("__complete", "fit", "--example", "")).stdout, "coffee", "shower")
	mentions(t, succeeds(t, command("__complete", "sweep", "--out", "")).stderr, "FilterDirs")
}

func TestMistakesAreNamedAndNothingIsWritten(t *testing.T) {
	steps, out := file(t, "tea.txt", tea), filepath.Join(t.TempDir(), "results")
	for _, c := range []struct{ args, words []string }{
		{nil, []string{"--example"}},
		{[]string{"missing.csv"}, []string{"missing.csv"}},
		{[]string{file(t, "empty.txt", "")}, []string{"empty.txt"}},
		{[]string{file(t, "broken.xml", "<scripts>\n<script")}, []string{"broken.xml", "line 2"}},
		{[]string{"--example=tea"}, []string{`"tea"`, "coffee"}},
		{[]string{"--example=coffee", steps}, []string{"not both"}},
		{[]string{"--example=coffee", "--seed-column=x"}, []string{"example", "seed-column"}},
		{[]string{steps, "--out="}, []string{"--out"}},
		{[]string{steps, "--out", "--resume"}, []string{"--out DIR"}},
		{[]string{"shower"}, []string{"--example shower"}},
		{[]string{steps, "--no-covar", "false"}, []string{"equals sign"}},
		{[]string{steps, "--rho=1"}, []string{"--rho", "fit --help"}},
		{[]string{steps, "--rho0=high"}, []string{"rho0", "a number"}},
		{[]string{steps, "--rho0=NaN"}, []string{"rho0", "between"}},
		{[]string{steps, "--preset=best"}, []string{`"best"`, "thesis"}},
		{[]string{steps, "--preset=thesis", "--event-types=2"}, []string{"event-types"}},
		{[]string{steps, "--checkpoint-every=-1s"}, []string{"--checkpoint-every"}},
	} {
		fails(t, command(append([]string{"fit", "--out", out}, c.args...)...), c.words...)
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a refused fit made its folder")
	}
}

func TestTheSmallestCorporaGiveAResult(t *testing.T) {
	for name, text := range map[string]string{
		"one step":  "boil water\n",
		"one ESD":   "boil water\npour water\ndrink tea\n",
		"all alike": strings.Repeat("wait\nwait\nwait\n\n", 5),
		"no words":  "1234\n???\n\n茶を飲む\n",
	} {
		for _, preset := range []string{"default", "thesis"} {
			out := t.TempDir()
			succeeds(t, command("fit", file(t, "steps.txt", text), "--out", out, "--preset", preset, "--iterations=20"))
			steps := len(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }))
			if rows := strings.Count(read(t, out, "assignments.csv"), "\n") - 1; rows != steps {
				t.Errorf("%s, %s: %d rows for %d steps", name, preset, rows, steps)
			}
		}
	}
}

func TestStepsCannotSteerTheTerminal(t *testing.T) {
	steps := file(t, "steps.csv", "esd,text,name\n1,boil water,\x1b[2Jboil\u009b\n")
	got := start(t, command("fit", steps, "--seed-column=name", "--out", t.TempDir()))()
	if all := got.stdout + got.stderr; strings.ContainsAny(all, "\x1b\u009b") || all == "" {
		t.Errorf("printed %q", all)
	}
}

func TestLimitsAreRefusedUnderAMemoryCap(t *testing.T) {
	huge := file(t, "huge.csv", "esd,text\n")
	check(t, os.Truncate(huge, 8<<30)) // Sparse, so it takes no room.
	refused := func(words []string, args ...string) {
		t.Helper()
		fails(t, limited("-d 300000", append([]string{"fit", "--out", t.TempDir()}, args...)...), words...)
	}
	refused([]string{"huge.csv", "limit"}, huge)
	refused([]string{"line.txt", "limit"}, file(t, "line.txt", strings.Repeat("stir ", 1<<19)))
	refused([]string{"steps.txt", "5000"}, file(t, "steps.txt", strings.Repeat("stir\n", 5001)))
	refused([]string{"deep.json"}, file(t, "deep.json", strings.Repeat("[", 1<<19)))
	refused([]string{"deep.xml"}, file(t, "deep.xml", strings.Repeat("<a>\n", 1<<19)))
	refused([]string{"event-types", "between"}, "--example=coffee", "--event-types=1000000000")
	refused([]string{"chains", "between"}, "--example=coffee", "--chains=1000000000")

	model := file(t, "model.scriptmodel", fmt.Sprintf("scriptmodel model version 1 bytes %d sha256 0\n", int64(8<<30)))
	refused([]string{model, "limit"}, "--example=coffee", "--resume", "--out", filepath.Dir(model))
}
