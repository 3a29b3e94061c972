package corpus_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	firstSteps  = `["boil water", "add tea, then milk", "drink"]`
	secondSteps = `["go to the caf\u00e9", "pay"]`
	teaRecords  = `{"esd": 1, "position": 2, "text": "add tea, then milk"}
{"esd": 1, "position": 1, "text": "boil water"}

{"text": "drink", "position": 3.0, "esd": "1", "extra": {"a": [1]}}
{"esd": 2, "position": 1, "text": "go to the café"}
{"esd": 2, "position": 2, "text": "pay"}
`
)

var jsonReadings = []reading{
	{name: "lists", content: "[" + firstSteps + "," + secondSteps + "]"},
	{name: "lines of lists", content: firstSteps + "\n" + secondSteps},
	{name: "keyed by id", content: `{"1":` + firstSteps + `,"2":` + secondSteps + "}"},
	{name: "objects", content: `[{"id":1,"steps":` + firstSteps + `},{"ID":"2","Steps":` + secondSteps + "}]"},
	{name: "wrapped", content: `{"count":2,"data":[{"steps":` + firstSteps + `},{"steps":` + secondSteps + "}]}"},
	{name: "named keys", content: `{"wer":1,"was":` + firstSteps + "}\n" + `{"wer":2,"was":` + secondSteps + "}",
		input: corpus.Input{ESDColumn: "wer", TextColumn: "was"}},
	{name: "lines of steps", content: teaRecords},
	{name: "wide records", content: `[{"id":"a","step2":"pour","step1":"boil","step3":null}]`, want: "a: boil | pour"},
	{name: "null step", content: `[["a",null,7]]`, want: "1: a | 7", note: "skipped a step without text"},

	{name: "empty list", content: "[]", fault: "no steps"},
	{name: "cut short", content: teaRecords + `{"esd":`, fault: "line 7: malformed JSON: the file ends"},
	{name: "trailing comma", content: "[[\"a\"],\n]", fault: "malformed JSON"},
	{name: "key twice", content: `{"esd":1,"text":"a","text":"b"}`, fault: `the key "text" is given twice`},
	{name: "id twice", content: `[{"id":1,"steps":["a"]},{"id":1,"steps":["b"]}]`, want: "1: a\n1 (2): b", note: "an id comes again"},
	{name: "list as a step", content: `[[["a"]]]`, fault: "a step is a list"},
	{name: "text is an object", content: `[{"esd":1,"text":"a"},{"esd":1,"text":"{\"en\":\"b\"}"}]`, fault: "is a JSON object"},
	{name: "scalar", content: "7", fault: "expected an object or a list"},
}

func TestJSON(t *testing.T) { checkReadings(t, "tea.json", jsonReadings) }

func TestMarshalledCorpusReadsBack(t *testing.T) {
	want := []corpus.ESD{{ID: "ann", Steps: []corpus.Step{
		{Text: "boil water", Seed: "heat", Gold: "boil", GoldMentions: []corpus.Mention{{Head: "water", Type: "liquid"}}},
		{Text: "put it in", Parse: &corpus.Parse{Predicate: []string{"put", "in"}, Participants: []string{"tea bag"}}},
	}}}
	data, err := json.Marshal(corpus.Corpus{Name: "tea", ESDs: want, Notes: []string{"a note"}})
	if err != nil {
		t.Fatal(err)
	}
	in := corpus.Input{SeedColumn: "seed", GoldColumn: "gold", GoldMentionsColumn: "gold_mentions"}
	if got := read(t, in, "tea.json", string(data)).ESDs; !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v with the parse %+v", got, got[0].Steps[1].Parse)
	}
}
