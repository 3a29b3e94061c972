package export_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A script is the JSON file as another program would declare it.
type script struct {
	Format  string
	Version int
	Events  []struct {
		Event, Steps        int
		Name                string
		Realization         float64
		Share, Starts, Ends float64
		Rare                bool
		Wordings            []struct {
			Text  string
			Count int
		}
	}
	Arrows   []struct{ From, To int }
	Settings *scriptmodel.Config
}

func readJSON(source string) (s script) {
	must(0, json.Unmarshal([]byte(source), &s))
	return s
}

func TestJSONHoldsTheResult(t *testing.T) {
	r := hostileFit(t)
	files, _ := exported(t, r)
	s := readJSON(files["script.json"])
	if *s.Settings != r.Config() || len(s.Events) != len(hostile) {
		t.Fatalf("%d events, with the settings %+v", len(s.Events), *s.Settings)
	}
	realization := r.Events().Col("realization").Float()
	for e, event := range s.Events {
		if event.Name != hostile[e] || event.Realization != realization[e] || event.Wordings[0].Text != hostile[e] || event.Wordings[0].Count != event.Steps {
			t.Errorf("event %d is %+v", e+1, event)
		}
	}
}

func TestJSONKeepsTheKeysOfVersion1(t *testing.T) {
	old := must(os.ReadFile("testdata/script-v1.json"))
	files, _ := exported(t, fit(t, datasets.Coffee))
	if was, is := readJSON(string(old)), readJSON(files["script.json"]); was.Format != is.Format || was.Version != is.Version {
		t.Fatalf("the format is %s %d, and the fixture's %s %d", is.Format, is.Version, was.Format, was.Version)
	}
	now := keysOf([]byte(files["script.json"]))
	for _, key := range keysOf(old) {
		// Which settings there are is the model's matter.
		if !slices.Contains(now, key) && !strings.HasPrefix(key, ".settings.") {
			t.Errorf("%s is gone", key)
		}
	}
}

// keysOf lists paths and types, as in ".events.name string".
func keysOf(document []byte) (keys []string) {
	var walk func(path string, value any)
	walk = func(path string, value any) {
		keys = append(keys, fmt.Sprintf("%s %T", path, value))
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				walk(path+"."+key, child)
			}
		case []any:
			for _, child := range value {
				walk(path, child)
			}
		}
	}
	var root any
	must(0, json.Unmarshal(document, &root))
	walk("", root)
	return keys
}

type xesElement struct {
	XMLName  xml.Name
	Key      string       `xml:"key,attr"`
	Value    string       `xml:"value,attr"`
	Children []xesElement `xml:",any"`
	Traces   []xesElement `xml:"trace"`
	Events   []xesElement `xml:"event"`
}

func readXES(source string) (log xesElement) {
	must(0, xml.Unmarshal([]byte(source), &log))
	return log
}

func (e xesElement) get(key string) string {
	return e.Children[slices.IndexFunc(e.Children, func(c xesElement) bool { return c.Key == key })].Value
}

func TestXESHoldsTheAssignments(t *testing.T) {
	r := hostileFit(t)
	files, _ := exported(t, r)
	log := readXES(files["steps.xes"])
	if want := (xml.Name{Space: "http://www.xes-standard.org/", Local: "log"}); log.XMLName != want || log.get("concept:name") != r.Corpus().Name {
		t.Errorf("the root is %v, named %q", log.XMLName, log.get("concept:name"))
	}
	if n := strings.Count(files["steps.xes"], "xmlns"); n != 1 {
		t.Errorf("%d namespace declarations, want the root's only", n)
	}
	columns := []string{"esd", "position", "text", "event", "name"}
	got := [][]string{columns}
	var confidence []float64
	for _, trace := range log.Traces {
		for _, step := range trace.Events {
			got = append(got, []string{trace.get("concept:name"), step.get("position"), step.get("text"), step.get("event"), step.get("name")})
			confidence = append(confidence, must(strconv.ParseFloat(step.get("confidence"), 64)))
		}
	}
	if want := r.Assignments().Select(columns).Records(); !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%q, want\n%q", got, want)
	}
	if !slices.Equal(confidence, r.Assignments().Col("confidence").Float()) {
		t.Error("the confidences differ")
	}
}

func TestXESHasTheStepsOwnTimesOrElseTheirOrder(t *testing.T) {
	noon := time.Date(2024, 5, 1, 12, 0, 0, 0, time.FixedZone("", 2*3600))
	c := &corpus.Corpus{ESDs: []corpus.ESD{
		{ID: "timed", Steps: []corpus.Step{{Text: "open"}, {Text: "check", Time: noon}, {Text: "fix"}, {Text: "pay", Time: noon.Add(time.Microsecond)}}},
		{ID: "untimed", Steps: []corpus.Step{{Text: "open"}, {Text: "pay"}}},
	}}
	files, _ := exported(t, fit(t, c))
	var got []string
	for _, trace := range readXES(files["steps.xes"]).Traces {
		for _, step := range trace.Events {
			got = append(got, step.get("time:timestamp"))
		}
	}
	want := append(slices.Repeat([]string{"2024-05-01T12:00:00.000+02:00"}, 3),
		"2024-05-01T12:00:00.000001+02:00", "1970-01-01T00:00:00.000+00:00", "1970-01-01T00:00:01.000+00:00")
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAssignmentsTellNoGoldLabelFromNoEvent(t *testing.T) {
	steps := []corpus.Step{{Text: "boil water", Gold: "boil"}, {Text: "not sure", GoldNoEvent: true}, {Text: "drink"}}
	files, _ := exported(t, fit(t, &corpus.Corpus{ESDs: []corpus.ESD{{ID: "a", Steps: steps}, {ID: "b", Steps: steps}}}))
	for _, want := range []string{",gold,gold_status", ",boil,event", ",,no event", ",,unlabelled"} {
		if !strings.Contains(files["assignments.csv"], want) {
			t.Errorf("no %q in\n%s", want, files["assignments.csv"])
		}
	}
}
