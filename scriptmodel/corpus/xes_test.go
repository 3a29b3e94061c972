package corpus_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// event takes its other attributes as key and value in turn.
func event(activity string, attributes ...string) string {
	element := fmt.Sprintf(`<event><string key="concept:name" value=%q/>`, activity)
	for i := 0; i < len(attributes); i += 2 {
		element += fmt.Sprintf(`<string key=%q value=%q/>`, attributes[i], attributes[i+1])
	}
	return element + "</event>\n"
}

func trace(events ...string) string {
	return `<log><trace><string key="concept:name" value="ann"/>` + strings.Join(events, "") + "</trace></log>"
}

// classified declares a classifier, after one that tells only who did the work.
func classified(keys string, events ...string) string {
	return strings.Replace(trace(events...), "<log>", `<log><classifier name="Resource" keys="org:resource"/><classifier name="Activity" keys="`+keys+`"/>`, 1)
}

func declaring(encoding, activity string) string {
	return `<?xml version="1.0" encoding="` + encoding + `"?>` + strings.Replace(trace(event("#")), "#", activity, 1)
}

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	must(io.WriteString(w, content))
	check(w.Close())
	return out.String()
}

const timeKey, phaseKey, boilAndPour = "time:timestamp", "lifecycle:transition", "ann: boil | pour"

var logReadings = []reading{
	{name: "times", content: trace(event("pour", timeKey, "2024-03-09T10:00:00+01:00"), event("boil", timeKey, "2024-03-09T10:30:00+02:00")), want: boilAndPour},
	{name: "lifecycle", want: boilAndPour, note: "start and end for one step (2 times)",
		content: trace(event("boil", phaseKey, "start"), event("pour", phaseKey, "start"), event("pour", phaseKey, "complete"), event("boil", phaseKey, "complete"))},
	{name: "work that was never done", want: boilAndPour, note: "only scheduled, assigned, paused, skipped or withdrawn (4 times)",
		content: trace(event("boil", phaseKey, "START"), event("stir", phaseKey, "schedule"), event("stir", phaseKey, "withdraw"), event("boil", phaseKey, "ate_abort"),
			event("sieve", phaseKey, "autoskip"), event("wait", phaseKey, "assign"), event("pour"))},
	{name: "a lifecycle of its own", want: "ann: boil | boil | boil",
		content: trace(event("boil", phaseKey, "In Progress"), event("boil", phaseKey, "Assigned"), event("boil", phaseKey, "Completed"))},
	{name: "a classifier", want: "ann: boil+Wait | boil+Closed",
		content: classified(`concept:name lifecycle:transition`, event("boil", phaseKey, "Wait"), event("boil", phaseKey, "Closed"))},
	{name: "a classifier with the standard lifecycle", want: "ann: boil", note: "start and end",
		content: classified(`concept:name lifecycle:transition`, event("boil", phaseKey, "start"), event("boil", phaseKey, "complete"))},
	{name: "a key with a space", content: classified(`'What was done' tool`, event("1", "What was done", "boil", "tool", "pot")), want: "ann: boil+pot"},
	{name: "the user beats the classifier", content: classified("code", event("boil", "code", "7")), input: corpus.Input{TextColumn: "concept:name"}, want: "ann: boil"},
	{name: "cases by another attribute", content: trace(event("a", "org:resource", "x"), event("b", "org:resource", "y"), event("c", "org:resource", "x")),
		input: corpus.Input{ESDColumn: "org:resource"}, want: "x: a | c\ny: b"},
	{name: "a due date", content: trace(event("boil", "due", "2024-03-10"), event("pour", "due", "2024-03-09")), want: boilAndPour},
	{name: "our own export", content: trace(event("1 heat", "position", "2", "text", "pour", "event", "1"), event("2 x", "position", "1", "text", "boil", "event", "2")), want: boilAndPour},
	{name: "cut short", content: strings.TrimSuffix(trace(event("boil")), "</log>"), fault: "malformed XML"},
	{name: "other attributes", content: trace(event("boil", "order", "9", "Activity", "x", "r", "a", "r", "b"), event("pour", "order", "2")), want: boilAndPour},
	{name: "declared Latin-1", content: declaring("ISO-8859-1", "caf\xe9"), want: "ann: café"},
	{name: "declared Shift JIS", content: gzipped(declaring("Shift_JIS", "\x92\x83")), want: "ann: 茶"},
	{name: "a mark beats the declaration", content: "\ufeff" + declaring("ISO-8859-1", "café"), want: "ann: café"},
	{name: "so does the user", content: declaring("ISO-8859-1", "café"), input: corpus.Input{Encoding: "utf-8"}, want: "ann: café"},
	{name: "UTF-16 declared in UTF-8", content: declaring("utf-16", "café"), want: "ann: café"},
	{name: "an unknown encoding", content: declaring("Klingon", "boil"), fault: `line 1 declares the unknown encoding "Klingon"`},
	{name: "a web page", content: "<!DOCTYPE html><html></html>", fault: "a web page"},
}

func TestEventLogs(t *testing.T) { checkReadings(t, "tea.xes", logReadings) }

func TestALogHoldsActivitiesUnlessTheUserSaysOtherwise(t *testing.T) {
	for given, want := range map[corpus.StepKind]corpus.StepKind{corpus.StepsAuto: corpus.StepsActivities, corpus.StepsText: corpus.StepsText} {
		if got := read(t, corpus.Input{Steps: given}, "a.xes", trace(event("boil"))).Steps; got != want {
			t.Errorf("with %q the steps are %q", given, got)
		}
	}
}

func TestCompressedFiles(t *testing.T) {
	packed := gzipped(trace(event("boil"), event("pour")))
	checkReadings(t, "tea.xes.gz", []reading{
		{name: "log", content: packed, want: boilAndPour},
		{name: "cut short", content: packed[:len(packed)-9], fault: "the compressed file is damaged or cut short"},
	})
	checkReadings(t, "tea.csv.gz", []reading{
		{name: "table", content: gzipped(longCSV)},
	})
}
