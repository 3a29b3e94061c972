package tasks_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
	"github.com/scriptmodel/toolkit/scriptmodel/tasks"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}

// survey has two short write-ups for each task, and whatever rows are added.
func survey(t *testing.T, more string, names ...string) corpus.Input {
	t.Helper()
	text := "task,esd,text\n"
	for _, name := range names {
		text += strings.ReplaceAll("@,ann,boil water\n@,ann,drink <b>it</b>\n@,bo,boil water\n@,bo,drink <b>it</b>\n", "@", name)
	}
	path := filepath.Join(t.TempDir(), "survey.csv")
	check(t, os.WriteFile(path, []byte(text+more), 0o600))
	return corpus.Input{Paths: []string{path}, ScenarioColumn: "task"}
}

func quick() scriptmodel.Config { return scriptmodel.Default().Until(5) }

func TestATasksFolderIsThatOfItsOwnFit(t *testing.T) {
	input, dir, alone := survey(t, "", "tea", "soup"), t.TempDir(), t.TempDir()
	_, err := tasks.Fit(t.Context(), input, quick(), tasks.Options{Dir: dir})
	check(t, err)
	input.Scenario = "soup"
	fit, err := scriptmodel.Fit(t.Context(), input, quick())
	check(t, err)
	check(t, export.Dir(fit, alone))
	for _, name := range []string{"assignments.csv", "events.csv", "script.json"} {
		if read(t, dir, "soup", name) != read(t, alone, name) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestAnyNameGetsItsOwnFolderAndStaysText(t *testing.T) {
	dir := t.TempDir()
	rows, err := tasks.Fit(t.Context(), survey(t, "", "../Tea", "tea!", "<i>", "???", "NUL", "index.html"), quick(), tasks.Options{Dir: dir})
	check(t, err)
	want := []string{"i", "index-html", "nul-task", "task", "tea", "tea-2"}
	if got := slices.Sorted(slices.Values(rows.Col("folder").Records())); !slices.Equal(got, want) {
		t.Errorf("the folders are %q, want %q", got, want)
	}
	index := read(t, dir, "index.html")
	for _, folder := range want {
		if link := folder + "/report.html"; read(t, dir, link) == "" || !strings.Contains(index, `"`+link+`"`) {
			t.Errorf("the index lacks %s", link)
		}
	}
	if strings.Contains(index, "<i>") || strings.Contains(index, "<b>") {
		t.Error("a user's text became markup")
	}
}

func TestABadTaskDoesNotStopTheOthers(t *testing.T) {
	input, dir := survey(t, strings.Repeat("endless,secret-id,stir\n", 5001), "tea", "blocked", "soup"), t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "blocked"), nil, 0o600))
	rows, err := tasks.Fit(t.Context(), input, quick(), tasks.Options{Dir: dir})
	check(t, err)
	for _, row := range rows.Maps() {
		if bad := row["task"] == "endless" || row["task"] == "blocked"; bad != (row["error"] != "") || bad != (row["events"] == nil) {
			t.Errorf("the row is %v", row)
		}
	}
	if listed := read(t, dir, "tasks.csv"); rows.Nrow() != 4 || strings.Contains(listed, filepath.Dir(dir)) {
		t.Errorf("tasks.csv should have four tasks and no absolute path:\n%s", listed)
	}
	if strings.Contains(read(t, dir, "index.html"), "secret-id") {
		t.Error("the index names a write-up")
	}
}

func TestARunThatFitsNothingLeavesTheIndex(t *testing.T) {
	input, dir := survey(t, "", "tea", "soup"), t.TempDir()
	for _, column := range []string{"", "misspelt"} {
		input.GroupColumn = column
		_, err := tasks.Fit(t.Context(), input, quick(), tasks.Options{Dir: dir})
		check(t, err)
	}
	if !strings.Contains(read(t, dir, "index.html"), "tea/report.html") {
		t.Error("the index has lost its links")
	}
}

func TestResumingLeavesFinishedTasksAlone(t *testing.T) {
	input, cfg, dir, unbroken := survey(t, "", "a", "b", "c"), quick(), t.TempDir(), t.TempDir()
	cfg.Workers = 1
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := tasks.Fit(ctx, input, cfg, tasks.Options{Dir: dir, Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	check(t, os.WriteFile(filepath.Join(dir, "a", "assignments.csv"), []byte("corrected"), 0o600))
	for _, out := range []string{dir, unbroken} {
		_, err := tasks.Fit(t.Context(), input, cfg, tasks.Options{Dir: out, Resume: true})
		check(t, err)
	}
	if read(t, dir, "a", "assignments.csv") != "corrected" {
		t.Error("a finished task was written again")
	}
	wantSameIndex(t, dir, unbroken)
}

func TestASkippedFileIsNotedAndEarlierResultsAreNoTask(t *testing.T) {
	data := t.TempDir()
	for _, name := range []string{"tea.txt", "soup.txt", "toast.pdf"} {
		check(t, os.WriteFile(filepath.Join(data, name), []byte("boil\neat\n\nboil\neat\n"), 0o600))
	}
	for range 2 {
		rows, err := tasks.Fit(t.Context(), corpus.Input{Paths: []string{data}}, quick(), tasks.Options{Dir: filepath.Join(data, "results")})
		check(t, err)
		if notes := rows.Col("notes").Records(); len(notes) != 2 || !strings.Contains(notes[0], `"toast.pdf"`) || strings.Contains(notes[0], `"results"`) {
			t.Errorf("the notes are %q", notes)
		}
	}
}

func Example() {
	dir, err := os.MkdirTemp("", "tasks")
	if err != nil {
		log.Fatal(err)
	}
	input := corpus.Input{Paths: []string{"testdata/kitchen.csv"}, ScenarioColumn: "task"}
	rows, err := tasks.Fit(context.Background(), input, scriptmodel.Default(), tasks.Options{Dir: dir})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rows.Col("folder").Records(), rows.Col("steps").Records())
	// Output: [making-tea making-toast] [4 5]
}

func TestAnInterruptedRefitResumes(t *testing.T) {
	input, cfg, dir, unbroken := survey(t, "", "a", "b", "c"), quick(), t.TempDir(), t.TempDir()
	_, err := tasks.Fit(t.Context(), input, cfg, tasks.Options{Dir: dir})
	check(t, err)
	input, cfg.Seed, cfg.Workers = survey(t, "c,cy,boil milk\n", "a", "b", "c"), 2, 1
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := tasks.Fit(ctx, input, cfg, tasks.Options{Dir: dir, Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if stale, _ := filepath.Glob(filepath.Join(dir, "[a-z]*.*")); len(stale) > 0 {
		t.Errorf("%q describe a fit that has been replaced", stale)
	}
	for _, out := range []string{dir, unbroken} {
		_, err := tasks.Fit(t.Context(), input, cfg, tasks.Options{Dir: out, Resume: true})
		check(t, err)
	}
	wantSameIndex(t, dir, unbroken)
}

func wantSameIndex(t *testing.T, dir, want string) {
	t.Helper()
	for _, name := range []string{"tasks.csv", "index.html", "write-ups.csv", "c/model.scriptmodel"} {
		if read(t, dir, name) != read(t, want, name) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestShardsEqualOneRun(t *testing.T) {
	input, dir, whole := survey(t, "", "a", "b", "c"), t.TempDir(), t.TempDir()
	rows, err := tasks.Fit(t.Context(), input, quick(), tasks.Options{Dir: dir, Shard: "1/2"})
	check(t, err)
	if got := rows.Col("task").Records(); !slices.Equal(got, []string{"a", "c"}) {
		t.Errorf("the shard has %q", got)
	}
	check(t, os.WriteFile(filepath.Join(dir, "a", "events.csv"), []byte("untouched"), 0o600))
	for _, out := range []string{dir, whole} {
		_, err := tasks.Fit(t.Context(), input, quick(), tasks.Options{Dir: out})
		check(t, err)
	}
	if wantSameIndex(t, dir, whole); read(t, dir, "a", "events.csv") != "untouched" {
		t.Error("a shard's task was fitted again")
	}
}

func TestAFoundTaskKeepsItsFolderAsThePileGrows(t *testing.T) {
	dir, path := t.TempDir(), filepath.Join(t.TempDir(), "pile.txt")
	var folders [][]string
	for _, n := range []int{10, 25} {
		var text strings.Builder
		for _, example := range []datasets.Example{datasets.Coffee, datasets.Shower} {
			c, err := example.Load()
			check(t, err)
			for _, esd := range c.Head(n).ESDs {
				for _, step := range esd.Steps {
					text.WriteString(step.Text + "\n")
				}
				text.WriteString("\n")
			}
		}
		check(t, os.WriteFile(path, []byte(text.String()), 0o600))
		rows, err := tasks.Fit(t.Context(), corpus.Files(path), quick(), tasks.Options{Dir: dir})
		check(t, err)
		folders = append(folders, slices.Sorted(slices.Values(rows.Col("folder").Records())))
	}
	if len(folders[0]) != 2 || !slices.Equal(folders[0], folders[1]) {
		t.Errorf("the folders are %q", folders)
	}
}
