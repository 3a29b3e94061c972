package scriptmodel_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func corrections(t *testing.T, r *scriptmodel.Result, content string) (scriptmodel.Edit, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "fixed.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return r.Corrections(corpus.Files(path))
}

func corrected(t *testing.T, r *scriptmodel.Result, content string) *scriptmodel.Result {
	t.Helper()
	edit, err := corrections(t, r, content)
	if err != nil {
		t.Fatal(err)
	}
	return surely(r.Edit(edit))
}

// typedIn returns a table with one cell changed.
func typedIn(df dataframe.DataFrame, row int, column string, value any) dataframe.DataFrame {
	cells := df.Col(column).Records()
	cells[row] = fmt.Sprint(value)
	return df.Mutate(series.New(cells, series.String, column))
}

func namesOf(r *scriptmodel.Result) []string { return r.Assignments().Col("name").Records() }

func TestSimilarStepsFollowACorrectionUnlessTheTableListsThem(t *testing.T) {
	const oneMoved = "boil 9, boil 3, get 12, pour+stir 20, drink 12"
	r := roughTea()
	whole := asCSV(r.Assignments())
	for content, want := range map[string]string{
		"esd,position,event\n003,1,1\n":                                oneBoiling,
		"\ufeffPosition;ESD;Event;Name\r\n1;3;1.0;boil some water\r\n": oneBoiling,
		"esd,position,event,name\n003,1,2,Boil Water\n":                oneBoiling,
		"esd,position,answer\n003,1,1\n":                               oneBoiling,
		"esd,position,event\n003,1,1\n006,1,2\n009,1,2\n012,1,2\n":     oneMoved,
		"esd,position,event\n001,4,6\n":                                sugarApart,
		"esd,position,name\n001,4,sugar\n":                             sugarApart,
		"esd,position,event\n001,2,0\n":                                "boil 8, boil 4, pour+stir 20, drink 12",
		"esd,position,answer\n001,2,None\n001,1,\n":                    "boil 8, boil 4, pour+stir 20, drink 12",
		asCSV(typedIn(r.Assignments(), 10, "event", 1)):                oneMoved,
		strings.ReplaceAll(whole, "sugar,4,", "sugar,6,"):              sugarApart,
		whole:              asFitted,
		asCSV(r.Review(9)): asFitted,
	} {
		edited := corrected(t, r, content)
		wantSame(t, fmt.Sprintf("%.70q", content), outline(edited), want)
		wantSame(t, fmt.Sprintf("a replay of %.70q", content), asCSV(surely(r.Edit(edited.Edits()...)).Assignments().Select([]int{3})), asCSV(edited.Assignments().Select([]int{3})))
	}
	for _, content := range []string{"esd,position,event\n003,1,1\n", "esd,position,answer\n003,1,1\n"} {
		wantSame(t, "an exact correction", outline(surely(r.Edit(scriptmodel.Exactly(surely(corrections(t, r, content)))))), oneMoved)
	}
}

func TestTwoPeopleCorrectTheirOwnCopies(t *testing.T) {
	r := roughTea()
	// The first adds an event, which renumbers the others. The second goes by the old numbers.
	first, second := asCSV(typedIn(r.Assignments(), 0, "name", "fill the kettle")), asCSV(typedIn(r.Assignments(), 6, "event", 5))
	want := namesOf(r)
	want[0], want[6] = "fill the kettle", want[4]
	for name, both := range map[string]*scriptmodel.Result{
		"at once":      surely(r.Edit(surely(corrections(t, r, first)), surely(corrections(t, r, second)))),
		"in turn":      corrected(t, corrected(t, r, first), second),
		"in the other": corrected(t, corrected(t, r, second), first),
	} {
		got := namesOf(both)
		wantSame(t, name, outline(both), "boil 7, boil 4, boil 1, get 11, pour+stir 20, drink+get 13")
		wantSame(t, name, got[0]+" and "+got[6], "fill the kettle and "+got[4])
	}
}

func TestAnOldTableMovesOnlyWhatWasChanged(t *testing.T) {
	cfg := briefPreset("default")
	r := fit(t, surely(datasets.Coffee.Load()).Head(15), cfg)
	const row, likeRow = 0, 3
	old := typedIn(r.Assignments(), row, "event", table.Ints(r.Assignments(), "event")[likeRow])
	cfg.Seed++
	for name, later := range map[string]*scriptmodel.Result{
		"a merge":  surely(r.Edit(scriptmodel.Merge(1, r.Events().Nrow()))),
		"a rename": surely(r.Edit(scriptmodel.Rename(table.Ints(r.Assignments(), "event")[likeRow], "mine"))),
		"a refit":  fit(t, surely(datasets.Coffee.Load()).Head(15), cfg),
	} {
		edited := corrected(t, later, asCSV(old))
		wantSame(t, name, fmt.Sprintf("%.0f", edited.Edits()[len(edited.Edits())-1].Changed*float64(old.Nrow())), "1")
		wantSame(t, name, namesOf(edited)[row], namesOf(edited)[likeRow])

		_, err := corrections(t, later, asCSV(old.Select([]string{"esd", "position", "text", "event", "name"})))
		wantError(t, err, "fixed.csv", "without the column stamp")
		_, err = corrections(t, later, asCSV(old.Subset([]int{row})))
		wantError(t, err, "fixed.csv", "does not show which event")
		answered := corrected(t, later, asCSV(typedIn(r.Review(9), 0, "answer", "my word")))
		if !slices.Contains(namesOf(answered), "my word") {
			t.Errorf("%s: an answer in an old table is lost", name)
		}
	}

	// The last release wrote no stamps, and its confidences tell whose table it is.
	corrected(t, r, asCSV(old.Drop("stamp")))
	_, err := corrections(t, fit(t, datasets.Coffee, cfg), asCSV(old.Drop("stamp")))
	wantError(t, err, "of another fit")
}

func TestBadCorrections(t *testing.T) {
	for content, want := range map[string]string{
		"esd,event\n001,1\n":                            "position",
		"esd,position,event\n":                          "no rows",
		"esd,position,text\n001,1,boil water\n":         "neither an event nor a name",
		"esd,position,event\n001,1,1\n999,1,1\n":        `line 3: the fit has no write-up "999"`,
		"esd,position,event\n001,1,55\n":                "no event 55",
		"esd,position,event\n001,1,-1\n":                "no event -1",
		"esd,position,event\n001,1,2.5\n":               "no event 2.5",
		"esd,position,answer\n001,1,55\n":               "the answer 55 is no event",
		"esd,position,event\n001,1,\n":                  "neither an event nor a name",
		"esd,position,event\n001,1,2\n001,1,3\n":        "an earlier row",
		"esd,position,answer\n001,1,a\n001,1,b\n":       "an earlier row",
		"esd,position,event,name\n001,1,2,get a cup\n":  "is not named",
		"esd,position,text,event\n001,1,ride a bus,2\n": "of another fit",
		"esd,position,event,stamp\n001,1,2,e1\n":        "is damaged",
	} {
		_, err := corrections(t, roughTea(), content)
		wantError(t, err, "fixed.csv", want)
	}
}

func TestAStepIsFoundThoughASpreadsheetRewroteItsID(t *testing.T) {
	r := roughTea()
	edit := surely(corrections(t, r, "esd,position,text,event\n1.14E+11,5,drink tea now,0\n"))
	wantSame(t, "the write-up", edit.Steps[0].ESD, "002")
	_, err := corrections(t, r, "esd,position,text,event\n1.14E+11,2,get a cup,0\n")
	wantError(t, err, "spreadsheet")
	_, err = corrections(t, r, "esd,position,text,event\n003,5,drink tea now,0\n")
	wantError(t, err, `no write-up "003" with a step at position "5"`)
}
