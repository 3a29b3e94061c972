package corpus_test

// These are faults that users of other tools have reported in their readers.

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"
	"pgregory.net/rapid"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// pm4py 546.
func TestShuffledRowsWithPositions(t *testing.T) {
	var rows []string
	for i := range 60 {
		rows = append(rows, fmt.Sprintf("p%d,%d,step %d\n", i/5+1, i%5+8, i))
	}
	load := func() *corpus.Corpus {
		return read(t, corpus.Input{}, "a.csv", "esd,position,text\n"+strings.Join(rows, ""))
	}
	want := load()
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		random.Shuffle(len(rows), reflect.Swapper(rows))
		if got := load(); !reflect.DeepEqual(got, want) {
			t.Fatalf("read %+v", got)
		}
	}
}

// pm4py 166. An unstable sort shows only beyond a dozen items.
func TestTiesKeepFileOrder(t *testing.T) {
	content, byPosition := "esd,position,text\n", [2][]string{}
	for i := range 50 {
		content += fmt.Sprintf("a,%d,step %d\n", i%2+1, i)
		byPosition[i%2] = append(byPosition[i%2], fmt.Sprint("step ", i))
	}
	want := "a: " + strings.Join(slices.Concat(byPosition[:]...), " | ")
	checkReadings(t, "a.csv", []reading{{name: "ties", content: content, want: want, note: "has this position twice"}})
}

// gota 169, goawk 126, MALLET 185, tomotopy 168.
func TestOddStepsKeepTheirRowAndText(t *testing.T) {
	steps := []string{"NA", "NaN", "null", "007", "1e5", "true", "βράσε νερό", "お湯を沸かす", "???", "☕"}
	want := strings.Join(steps, " | ")
	rows := "\ufeffesd,text\n1," + strings.Join(steps, "\n1,")
	for file, content := range map[string]string{
		"a.csv":  rows,
		"a.xlsx": workbook("Data", rows),
		"a.txt":  strings.Join(steps, "\n"),
		"a.json": `["` + strings.Join(steps, `","`) + `"]`,
		"a.xml":  "<script><item>" + strings.Join(steps, "</item><item>") + "</item></script>",
	} {
		c := read(t, corpus.Input{}, file, content)
		checkOutline(t, c, "1: "+want)
		checkOutline(t, must(corpus.FromDataFrame(c.Table())), "1: "+want)
	}
	checkOutline(t, read(t, corpus.Input{}, "a.csv", "esd,text\n007,a\n7,b\nNA,c\n"), "007: a\n7: b\nNA: c")
}

// pm4py 340. Exports write their tables with table.CSV.
func TestExportedTablesReadBackUnchanged(t *testing.T) {
	piece := rapid.SampledFrom([]string{"=", "+", "-", "@", "'", `"`, ",", ";", "|", "\t", "\n", " ", "é", "1", "1. ", "NaN", "esd", "text", "step 1"})
	text := rapid.Map(rapid.SliceOfN(piece, 1, 5), func(pieces []string) string { return strings.TrimSpace(strings.Join(pieces, "")) }).
		Filter(func(text string) bool { return text != "" })
	step := rapid.Custom(func(t *rapid.T) corpus.Step {
		return corpus.Step{Text: text.Draw(t, "text"), Gold: text.Draw(t, "gold")}
	})
	esd := rapid.Custom(func(t *rapid.T) corpus.ESD {
		return corpus.ESD{ID: text.Draw(t, "id"), Steps: rapid.SliceOfN(step, 1, 4).Draw(t, "steps")}
	})
	rapid.Check(t, func(t *rapid.T) {
		c := corpus.Corpus{ESDs: rapid.SliceOfNDistinct(esd, 1, 4, func(e corpus.ESD) string { return e.ID }).Draw(t, "esds")}
		saved := string(must(table.CSV(c.Table().Drop("seed").Rename("event", "gold"))))
		got, err := corpus.Input{GoldColumn: "event"}.Read("assignments.csv", strings.NewReader(saved))
		if err != nil || !reflect.DeepEqual(got.ESDs, c.ESDs) {
			t.Fatalf("%q was read as %+v, %v", saved, got, err)
		}
	})
}

// tomotopy 125.
func TestBadSeedsAreRefused(t *testing.T) {
	c := read(t, corpus.Input{}, "a.txt", teaText)
	for fault, seeds := range map[string]map[string][]string{
		`reads "boil the water"; the nearest is "boil water"`: {"heat": {"boil the water"}},
		"given twice":       {"heat": {"boil water", "Boil water."}},
		"conflicting seeds": {"heat": {"boil water"}, "start": {"boil water"}},
		"has no example":    {"heat": nil},
		"has no name":       {" ": {"pay"}},
	} {
		_, err := c.WithSeeds(seeds)
		checkError(t, err, fault)
	}
}

func TestValuesFromCode(t *testing.T) {
	checkOutline(t, must(corpus.FromDataFrame(dataframe.ReadCSV(strings.NewReader(longCSV)))), tea)
	checkOutline(t, must(corpus.FromDataFrame(dataframe.ReadCSV(strings.NewReader(wideCSV)))), tea)
	_, err := corpus.FromDataFrame(dataframe.LoadRecords([][]string{{"a", "b"}, {"x", "y"}}))
	checkError(t, err, "is named as steps are")
	_, err = corpus.FromDataFrame(dataframe.DataFrame{})
	checkError(t, err, "dataframe: ")
	for fault, esds := range map[string][][]string{
		"no write-ups":                  nil,
		`write-up "2" has no steps`:     {{"a"}, {}},
		"step 2: the step has no text":  {{"a", " "}},
		"step 1: the step is not valid": {{"caf\xe9"}},
	} {
		_, err := corpus.FromSlices(esds)
		checkError(t, err, fault)
	}
}
