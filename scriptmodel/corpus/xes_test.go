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
	{name: "lifecycle", want: boilAndPour,
		content: trace(event("boil", phaseKey, "start"), event("pour", phaseKey, "start"), event("pour", phaseKey, "complete"), event("boil", phaseKey, "complete"))},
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

func TestCompressedFiles(t *testing.T) {
	packed := gzipped(trace(event("boil"), event("pour")))
	checkReadings(t, "tea.xes.gz", []reading{
		{name: "log", content: packed, want: boilAndPour},
		{name: "cut short", content: packed[:len(packed)-9], fault: "the compressed file is damaged or cut short"},
	})
	checkReadings(t, "tea.csv.gz", []reading{
		{name: "table", content: gzipped(longCSV)},
		{name: "limits count unpacked bytes", content: strings.Repeat(gzipped(strings.Repeat("a", mebibyte)), 65), fault: "larger than the limit of 64 MiB"},
	})
}

func TestALogMayBeLargerThanOtherFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a large file")
	}
	padding := strings.Repeat(gzipped("<!--"+strings.Repeat(" ", mebibyte/2)+"-->"), 2*65)
	checkOutline(t, read(t, corpus.Input{}, "big.xes.gz", gzipped("<log>")+padding+gzipped(trace(event("boil"), event("pour"))[len("<log>"):])), boilAndPour)
}
