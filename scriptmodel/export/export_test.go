package export_test

import (
	"encoding/csv"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	learned "github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// hostile holds text that one format or another would take for markup.
var hostile = []string{
	`<b>x</b>`, `</svg></li><script>alert(1)</script>`, `<img src=x onerror=alert(1)>`, `]]> <!-- &amp; &#65; &`,
	`say "hi" \N \n \l \`, `"]; e1 -> evil; //`, `") --> evil("`, "`**bold**` _a_ #quot; %% $$x$$ fa:fa-car",
	`style a:#b; direction LR`, `{{.Title}} %d`, `=1+1`, `@SUM(A1)`, `-2`, `'=quoted`, `NaN`, `007`, `null`, `咖啡 קפה ☕`,
}

// hostileFit has each hostile text as a step, an event's name and an ESD's id.
func hostileFit(t *testing.T) *scriptmodel.Result {
	t.Helper()
	c := &corpus.Corpus{Name: hostile[1] + hostile[5], Origin: hostile[2], Notes: hostile[:1]}
	for _, id := range hostile {
		esd := corpus.ESD{ID: id}
		for _, text := range hostile {
			esd.Steps = append(esd.Steps, corpus.Step{Text: text, Seed: text, Gold: text})
		}
		c.ESDs = append(c.ESDs, esd)
	}
	r := fit(t, c)
	if names := r.Events().Col("name").Records(); !slices.Equal(names, hostile) {
		t.Fatalf("the seeds did not become the events: %q", names)
	}
	return r
}

func fit(tb testing.TB, src corpus.Source) *scriptmodel.Result {
	tb.Helper()
	cfg := scriptmodel.Default().Until(30)
	cfg.Chains, cfg.BurnIn = 2, 10
	return must(scriptmodel.Fit(tb.Context(), src, cfg))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// exported returns the files of Dir by name, and their folder.
func exported(t *testing.T, r *scriptmodel.Result) (map[string]string, string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "new", "folder")
	if err := export.Dir(r, dir); err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range must(os.ReadDir(dir)) {
		files[entry.Name()] = string(must(os.ReadFile(filepath.Join(dir, entry.Name()))))
	}
	return files, dir
}

func TestDirIsTheSameAfterSaveAndLoad(t *testing.T) {
	files, dir := exported(t, fit(t, datasets.Coffee))
	for name := range strings.FieldsSeq("arrows.csv assignments.csv events.csv inversions.csv metrics.csv model.scriptmodel participants.csv precedence.csv report.html script.dot script.json script.mmd script.svg steps.xes") {
		if files[name] == "" {
			t.Errorf("wrote %v, without %s", slices.Sorted(maps.Keys(files)), name)
		}
	}
	again, _ := exported(t, must(scriptmodel.Load(filepath.Join(dir, "model.scriptmodel"))))
	for name := range files {
		if files[name] != again[name] {
			t.Errorf("%s differs", name)
		}
	}
}

func TestExportsReadBackUnchanged(t *testing.T) {
	for _, r := range []*scriptmodel.Result{hostileFit(t), fit(t, datasets.Coffee)} {
		_, dir := exported(t, r)
		want := r.Corpus().Table().Select([]string{"esd", "position", "text"}).Records()
		for _, name := range []string{"assignments.csv", "steps.xes"} {
			back, err := corpus.Files(filepath.Join(dir, name)).Load()
			if err != nil {
				t.Fatal(err)
			}
			if got := back.Table().Select([]string{"esd", "position", "text"}).Records(); !reflect.DeepEqual(got, want) {
				t.Errorf("%s reads back as\n%q, want\n%q", name, got, want)
			}
		}
	}
}

func TestNoCSVCellStartsAFormula(t *testing.T) {
	files, _ := exported(t, hostileFit(t))
	for _, name := range []string{"assignments.csv", "participants.csv", "inversions.csv", "events.csv", "arrows.csv", "precedence.csv"} {
		for _, row := range must(csv.NewReader(strings.NewReader(files[name])).ReadAll()) {
			for _, cell := range row {
				if cell != "" && strings.ContainsAny(cell[:1], "=+-@\t\r") {
					t.Errorf("%s has the cell %q", name, cell)
				}
			}
		}
	}
}

func TestEventsHaveOneNumberAndNameEverywhere(t *testing.T) {
	r := fit(t, datasets.Coffee)
	files, _ := exported(t, r)
	var want, inCSV, inJSON []string
	for e, name := range r.Events().Col("name").Records() {
		want = append(want, strconv.Itoa(e+1)+". "+name)
	}
	if len(want) < 10 {
		t.Fatalf("%d events are too few to see that 10 follows 9", len(want))
	}
	for _, row := range must(csv.NewReader(strings.NewReader(files["events.csv"])).ReadAll())[1:] {
		inCSV = append(inCSV, row[0]+". "+row[1])
	}
	for _, e := range readJSON(files["script.json"]).Events {
		inJSON = append(inJSON, strconv.Itoa(e.Event)+". "+e.Name)
	}
	inXES := make([]string, len(want))
	for _, trace := range readXES(files["steps.xes"]).Traces {
		for _, step := range trace.Events {
			if e := must(strconv.Atoi(step.get("event"))); e > 0 {
				inXES[e-1] = step.get("concept:name")
			}
		}
	}
	inHTML := make([]string, len(want))
	for _, heading := range texts(readHTML(files["report.html"]), "h3") {
		number, _, _ := strings.Cut(heading, ". ")
		if e, err := strconv.Atoi(number); err == nil {
			inHTML[e-1] = heading
		}
	}
	for format, got := range map[string][]string{
		"CSV": inCSV, "JSON": inJSON, "XES": inXES, "HTML": inHTML,
	} {
		if !slices.Equal(got, want) {
			t.Errorf("%s has the events\n%q, want\n%q", format, got, want)
		}
	}
}

func TestOddResultsAreExported(t *testing.T) {
	one := must(corpus.FromSlices([][]string{{"wait"}}))
	odd := "line\nbreak\x00\x1b\u202e" + strings.Repeat("&", 9000)
	for name, r := range map[string]*scriptmodel.Result{
		"one step":     fit(t, one),
		"no sweep":     must(scriptmodel.NewSampler(datasets.Coffee, scriptmodel.Thesis())).Result(),
		"no sampler":   must(scriptmodel.NewResult(one, scriptmodel.Grouping{System: "other", Events: [][]int{{1}}})),
		"no event":     must(scriptmodel.NewResult(one, scriptmodel.Grouping{System: "other", Events: [][]int{{0}}, NoEvent: []int{0}})),
		"control text": fit(t, &corpus.Corpus{Name: odd, ESDs: []corpus.ESD{{ID: "1", Steps: []corpus.Step{{Text: odd, Seed: odd}}}}}),
	} {
		t.Run(name, func(t *testing.T) {
			files, _ := exported(t, r)
			events := r.Events().Nrow()
			if got := len(readXES(files["steps.xes"]).Traces); got != len(r.Corpus().ESDs) {
				t.Errorf("XES has %d traces", got)
			}
			if got := len(readJSON(files["script.json"]).Events); got != events {
				t.Errorf("JSON has %d events of %d", got, events)
			}
			events = len(fitting.ScriptOf(r).Picture(learned.AutoDetail).Drawn())
			if got := len(readMermaid(t, files["script.mmd"]).labels); got != events {
				t.Errorf("Mermaid has %d events of %d", got, events)
			}
			if got := len(drawDOT(t, files["script.dot"]).labels); got != events {
				t.Errorf("DOT has %d events of %d", got, events)
			}
		})
	}
}

func TestAFailedWriteNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "script.dot")
	if err := export.DOT(hostileFit(t), path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}
