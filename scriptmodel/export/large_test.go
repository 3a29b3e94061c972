package export_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

// walks returns a log of so many cases, each of 20 steps through the activities.
func walks(cases, activities int, name string) *scriptmodel.Result {
	rng, c := rand.New(rand.NewPCG(1, 1)), &corpus.Corpus{Steps: corpus.StepsActivities, GroupColumn: "team", Columns: []corpus.Column{{Name: "team"}}}
	events := make([][]int, cases)
	for d := range events {
		esd := corpus.ESD{ID: strconv.Itoa(d), Values: []string{"red", "blue"}[d%2:][:1]}
		for e := d % activities; len(esd.Steps) < 20; e = (e + 1 + rng.IntN(3)) % activities {
			esd.Steps, events[d] = append(esd.Steps, corpus.Step{Text: fmt.Sprint(name, e)}), append(events[d], e+1)
		}
		c.ESDs = append(c.ESDs, esd)
	}
	return must(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: events}))
}

func TestTheReportStaysSmallAndSaysWhatItLeftOut(t *testing.T) {
	files, _ := exported(t, walks(600, 600, strings.Repeat(`<"&'>`, 60)))
	page := readHTML(files["report.html"])
	if size := len(files["report.html"]); size > 5e6 {
		t.Errorf("the report has %d bytes", size)
	}
	listed := len(elements(page, "ol"))
	for _, want := range []string{"400 of the 600 events", fmt.Sprint(600-listed, " of the 600 write-ups")} {
		if header := texts(page, "header")[0]; listed == 0 || !strings.Contains(header, want) {
			t.Errorf("the report does not say %q: %s", want, header)
		}
	}
	wantLinksToLead(t, page)
	if _, written := files["precedence.csv"]; written {
		t.Error("precedence.csv was written unasked")
	}
}

func TestBulkyFilesAreWrittenOnRequest(t *testing.T) {
	r, dir := walks(5001, 12, "stage "), t.TempDir()
	for _, all := range []bool{true, false} {
		must(0, export.Options{All: all}.Dir(r, dir))
		for name, want := range map[string]bool{"steps.xes": all, "inversions.csv": all, "assignments.csv": true, "precedence.csv": true} {
			if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
				t.Errorf("with All %v, %s: %v", all, name, err)
			}
		}
	}
}

func TestDetailSetsEveryPicture(t *testing.T) {
	dir := t.TempDir()
	must(0, export.Options{Detail: 1}.Dir(walks(30, 20, "stage "), dir))
	for name, want := range map[string]string{"script.svg": "detail 1 of 5", "report.html": `id="detail-1" checked`} {
		if !strings.Contains(string(must(os.ReadFile(filepath.Join(dir, name)))), want) {
			t.Errorf("%s lacks %q", name, want)
		}
	}
	if got := readMermaid(t, string(must(os.ReadFile(filepath.Join(dir, "script.mmd"))))).labels; len(got) != 8 {
		t.Errorf("Mermaid has the events %q", got)
	}
}
