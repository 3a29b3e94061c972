package scriptmodel_test

import (
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

var writeFixtures = flag.Bool("write-fixtures", false, "write the missing fixtures of the present model format")

// fixtures returns what the files in testdata were made from.
func fixtures(t *testing.T) map[string]*scriptmodel.Result {
	steered := surely(steeredTea().WithParse("take a mug", corpus.Parse{Predicate: []string{"get"}, Participants: []string{"cup"}}))
	steered.GoldNouns, steered.Notes = map[string]string{"water": "liquid", "tea": "liquid"}, []string{"a reader's note"}
	coffee := someCoffee().Head(3)
	prose := surely(scriptmodel.Cut(surely(datasets.CarWash.Load()).Head(3)))
	vectors := make([][]float32, prose.NumSteps())
	for i := range vectors {
		vectors[i] = []float32{float32(i % 3), float32(i % 5)}
	}
	edited := fit(t, surely(scriptmodel.WithVectors(prose, vectors)), with(briefPreset("default"), "event-types=8"))
	log := surely(corpus.Input{Paths: []string{filepath.Join("testdata", "log.csv")}, Keep: []string{"site"}}.Load())
	talks := fit(t, surely(datasets.Support.Load()).Head(5).WithKeptColumns(), briefPreset("default"))
	asked := talks.Questions(1)[0]
	answer := scriptmodel.Answer{ESD: asked.ESD, Position: asked.Position, Name: "my event"}
	return map[string]*scriptmodel.Result{
		"prose-vectors-edits": surely(edited.Edit(scriptmodel.Merge(1, 2), scriptmodel.Rename(1, "wash"))),
		"speakers-answers":    surely(talks.Edit(scriptmodel.Answers(scriptmodel.Reader{Name: "a model", Model: true}, answer))),
		"log":                 fit(t, log, briefPreset("default")),
		"default":             fit(t, coffee, briefPreset("default")),
		"thesis":              fit(t, coffee, with(briefPreset("thesis"), "event-types=14 participant-types=8")),
		"default-steered":     fit(t, steered, briefPreset("default")),
		"thesis-steered":      fit(t, steered, with(briefPreset("thesis"), "event-types=6 participant-types=5")),
		"grouping":            partlyOrdered(),
	}
}

// A fixture is a model file, and beside it the tables that it had when written.
func TestFixturesKeepTheirTablesAndGoOn(t *testing.T) {
	for name, r := range fixtures(t) {
		path := filepath.Join("testdata", fmt.Sprintf("version-%d-%s", modelFormat().Version, name))
		if _, err := os.Stat(path + ".scriptmodel"); err != nil && *writeFixtures {
			writeFixture(t, path, r)
		} else if err != nil {
			t.Errorf("%s is missing: run this test with -write-fixtures", path)
		}
	}
	for _, file := range surely(filepath.Glob("testdata/version-*.scriptmodel")) {
		path := strings.TrimSuffix(file, ".scriptmodel")
		t.Run(filepath.Base(path), func(t *testing.T) { checkFixture(t, path, !strings.HasSuffix(path, "grouping")) })
	}
}

func writeFixture(t *testing.T, path string, r *scriptmodel.Result) {
	tables := map[string][]string{}
	for name, df := range tablesOf(r) {
		tables[name] = strings.Split(strings.TrimSpace(asCSV(df)), "\n")
	}
	if err := os.WriteFile(path+".json", append(surely(json.MarshalIndent(tables, "", "\t")), '\n'), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := r.Save(path + ".scriptmodel"); err != nil {
		t.Fatal(err)
	}
}

func checkFixture(t *testing.T, path string, sampled bool) {
	r, err := scriptmodel.Load(path + ".scriptmodel")
	if err != nil {
		t.Fatal(err)
	}
	var stored map[string][]string
	if err := json.Unmarshal(surely(os.ReadFile(path+".json")), &stored); err != nil || len(stored) == 0 {
		t.Fatalf("no stored tables: %v", err)
	}
	tables := tablesOf(r)
	// These two are advice on what to check, and no part of what was stored.
	delete(stored, "Review")
	delete(stored, "ReviewPairs")
	for name, lines := range stored {
		got, want := records(asCSV(tables[name])), records(strings.Join(lines, "\n"))
		if column := slices.Index(want[0], "participant_name"); column >= 0 && strings.Contains(path, "version-1") {
			// That release named a type by the whole corpus, as ParticipantTypes still does.
			for row := 1; row < min(len(got), len(want)); row++ {
				want[row][column] = got[row][column]
			}
		}
		if !slices.EqualFunc(got, want, beginsWith) {
			t.Errorf("%s is\n%.600s\nwant\n%.600s", name, fmt.Sprint(got), fmt.Sprint(want))
		}
	}

	var content, again any
	version := surely(modelFormat().Load(path+".scriptmodel", &content))
	surely(modelFormat().Load(saved(t, r), &again))
	if version == modelFormat().Version && !holds(again, content) {
		t.Error("loading and saving loses a part of the file")
	}
	if !sampled {
		return
	}
	later := runUntil(t, surely(r.Sampler()), r.Sweeps()+5)
	checkTables(t, later)
	trace := records(asCSV(later.Trace()))
	wantSame(t, "the first chain's past", fmt.Sprint(trace[:r.Sweeps()+1]), fmt.Sprint(records(asCSV(r.Trace()))[:r.Sweeps()+1]))
	if want := 1 + r.Config().Chains*(r.Sweeps()+5); len(trace) != want {
		t.Errorf("the trace has %d lines, want %d", len(trace), want)
	}
}

func records(text string) [][]string {
	return surely(csv.NewReader(strings.NewReader(text)).ReadAll())
}

// beginsWith allows for new columns, and for another processor's rounding.
func beginsWith(got, want []string) bool {
	return len(got) >= len(want) && slices.EqualFunc(got[:len(want)], want, func(a, b string) bool {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return a == b || errX == nil && errY == nil && math.Abs(x-y) <= 1e-9*max(1, math.Abs(y))
	})
}

// holds reports whether decoded JSON has all of part. It may have more keys.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, _ := whole.(map[string]any)
		for key, value := range part {
			if !holds(object[key], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := whole.([]any)
		return slices.EqualFunc(list, part, holds)
	}
	return whole == part
}
