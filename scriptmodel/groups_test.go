package scriptmodel_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

// teaBySite has 30 write-ups. Those of York add milk, and those of Bath get the cup first.
func teaBySite(site func(esd int) string) *scriptmodel.Result {
	texts, file := []string{"boil water", "get a cup", "add milk", "drink"}, "esd,text,site,name,badge,balance,seconds\n"
	var events [][]int
	for d := range 30 {
		events = append(events, [][]int{{0, 1, 2, 3}, {0, 1, 2, 2, 3}, {1, 0, 3}}[d%3])
		for j, e := range events[d] {
			file += fmt.Sprintf("w%d,%s,%s,Secret%d,00%d,-%d.50,%d\n", d, texts[e], site(d), d, d, d+1, 7+j%2)
		}
	}
	c := surely(corpus.Input{GroupColumn: "site", ESDColumn: "esd", TextColumn: "text", TimeColumn: "none"}.Read("tea.csv", strings.NewReader(file)))
	return surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: events}))
}

func twoSites(esd int) string { return []string{"York", " york", "Bath"}[esd%3] }

func TestOtherColumnsReachTheTables(t *testing.T) {
	r := teaBySite(twoSites)
	labelled := surely(r.Label(r.Corpus()))
	const byESD = "site,input_name,badge,balance"
	for name, c := range map[string]struct{ table, header, row string }{
		"Assignments":  {asCSV(r.Assignments()), byESD + ",seconds", "York,Secret0,000,-1.5,7"},
		"Participants": {asCSV(r.Participants()), byESD + ",seconds", "York,Secret0,000,-1.5,7"},
		"Inversions":   {asCSV(r.Inversions()), byESD, "York,Secret0,000,-1.5"},
		"labels":       {asCSV(labelled.Assignments()), byESD + ",seconds", "York,Secret0,000,-1.5,7"},
		"Likelihood":   {asCSV(labelled.Likelihood()), "site,name,badge,balance", "York,Secret0,000,-1.5"},
	} {
		if lines := strings.Split(c.table, "\n"); !strings.HasSuffix(strings.TrimSuffix(lines[0], ",stamp"), c.header) || !strings.Contains(lines[1], c.row) {
			t.Errorf("%s starts with %q", name, lines[:2])
		}
	}
}

func TestGroupsFindWhatWasPlanted(t *testing.T) {
	var found []string
	for _, row := range surely(teaBySite(twoSites).Groups("")).Maps() {
		if row["p_adjusted"].(float64) < 0.05 {
			found = append(found, fmt.Sprintln(row["kind"], row["name"], row["other_name"], row["group"], row["count"], row["esds"], row["versus"], row["versus_count"], row["versus_esds"]))
		}
	}
	slices.Sort(found)
	wantSame(t, "the differences", strings.Join(found, ""), "includes add milk  York 20 20 Bath 0 10\nlength   York <nil> 20 Bath <nil> 10\norder boil water get a cup York 20 20 Bath 0 10\nrepeats   York <nil> 20 Bath <nil> 10\n")

	unrelated := surely(teaBySite(func(esd int) string { return fmt.Sprint("site ", esd/6) }).Groups("SITE"))
	if p := unrelated.Col("p_adjusted").Min(); p < 0.05 || unrelated.Nrow() != 5*7 {
		t.Errorf("five sites that are alike give %d rows, and an adjusted p of %v", unrelated.Nrow(), p)
	}
}

func TestNAIsNoGroup(t *testing.T) {
	lacking := func(mark string) *scriptmodel.Result {
		return teaBySite(func(esd int) string { return []string{mark, twoSites(esd)}[min(esd/4, 1)] })
	}
	r := lacking("NA")
	wantSame(t, "the comparisons", asCSV(surely(r.Groups(""))), asCSV(surely(lacking("").Groups(""))))
	if notes := strings.Join(r.Notes(), "\n"); !strings.Contains(notes, "4 write-ups whose group is NA") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestGroupsThatCannotBeCompared(t *testing.T) {
	r := teaBySite(func(int) string { return "York" })
	for column, want := range map[string]string{"": "has 1", "name": "has 0", "seconds": "varies", "town": "no column"} {
		_, err := r.Groups(column)
		wantError(t, err, want)
	}
	if notes := strings.Join(r.Notes(), "\n"); !strings.Contains(notes, "no groups were compared") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestReportHoldsOnlyGroupTotals(t *testing.T) {
	r, dir := teaBySite(func(esd int) string { return []string{"Tinyville", "", twoSites(esd)}[min(esd, 2)] }), t.TempDir()
	if err := export.Dir(r, dir); err != nil {
		t.Fatal(err)
	}
	page, rows := string(surely(os.ReadFile(filepath.Join(dir, "report.html")))), string(surely(os.ReadFile(filepath.Join(dir, "groups.csv"))))
	if !strings.Contains(page, "<bdi>Bath and others</bdi>: 1&nbsp;of&nbsp;11") || strings.Contains(page, "Secret") || strings.Contains(page, "Tinyville") {
		t.Error("the report lacks the totals, or holds more")
	}
	if !strings.Contains(rows, "York,Bath and others,18,18,1,1,11,") {
		t.Errorf("a small group must be hidden in another, and a blank left out:\n%s", rows)
	}
}

func TestOnePersonCannotBeSubtractedOut(t *testing.T) {
	r := teaBySite(func(esd int) string { return []string{"Tinyville", twoSites(esd)}[min(esd, 1)] })
	rows := surely(r.Groups(""))
	wantSame(t, "the number of comparisons", fmt.Sprint(rows.Nrow()), fmt.Sprint(surely(teaBySite(twoSites).Groups("")).Nrow()))
	for _, row := range rows.Maps() {
		if row["kind"] == "includes" && (row["esds"] != 19 || row["versus_esds"] != 11) {
			t.Errorf("the sides of %v do not hold everyone", row)
		}
	}
}

func TestAnotherWordingIsNoDifference(t *testing.T) {
	for other, want := range map[string]string{"take the elevator": "0", "take the stairs": "2"} {
		file := "esd,text,land\n"
		var events [][]int
		for d := range 30 {
			file += fmt.Sprintf("%[1]d,open the door,%[2]s\n%[1]d,%[3]s,%[2]s\n", d, []string{"UK", "US"}[d%2], []string{"take the lift", other}[d%2])
			events = append(events, []int{1, 2 + d%2})
		}
		c := surely(corpus.Input{GroupColumn: "land", TextColumn: "text"}.Read("up.csv", strings.NewReader(file)))
		p := surely(surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: events})).Groups("")).Col("p_adjusted").Float()
		wantSame(t, "the differences from "+other, fmt.Sprint(len(slices.DeleteFunc(p, func(p float64) bool { return p >= 0.05 }))), want)
	}
}
