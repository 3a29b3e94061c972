package corpus_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	teaXML = `<?xml version="1.0" encoding="ISO-8859-1"?>
<scripts>
<script id="1"><item slot="7" original="drink"/><item slot="1" original=" boil water "/><item slot="2" original="add tea, then milk"/></script>
<script id="2"><item original="go to the caf&eacute;"/><item>pay</item></script>
</scripts>`
	segmentedXML = `<scripts><script id="1">
<item text="put into"><ptcp text="imp_protagonist"/><ptcp text="pasta"/><ptcp text="water"/></item>
<item text="put pasta into water"><ptcp text="pasta"/><ptcp text="water"/></item>
<item text="wait"/>
</script></scripts>`
	labelsXML = `<sets><label event="heat"><item source="pilot" script="1" slot="3" original="another wording"/></label>
<label event="UnRelEv"><item source="second" script="1" slot="1"/></label></sets>`
	teaXES = `<log xmlns="http://www.xes-standard.org/">
<global scope="event"><string key="concept:name" value="unknown"/></global>
<trace><string key="concept:name" value="ann"/>
<event><string key="concept:name" value="boil"><string key="text" value="nested"/></string></event>
<event><string key="concept:name" value="pour"/></event>
</trace></log>`
)

var xmlReadings = []reading{
	{name: "slots with gaps", content: teaXML},
	{name: "the declared encoding", content: strings.Replace(teaXML, "&eacute;", "\xe9", 1)},
	{name: "empty item", content: strings.Replace(teaXML, "<item>pay", `<item original=""/><item>pay`, 1), note: "skipped a step without text [tea.xml: line 4]"},
	{name: "cut short", content: strings.TrimSuffix(teaXML, "</scripts>"), fault: "line 5: malformed XML"},
	{name: "bad slot", content: strings.Replace(teaXML, `"7"`, `"x"`, 1), fault: `line 3: the slot "x"`},
	{name: "stray item", content: `<scripts><item original="a"/></scripts>`, fault: "<item> is out of place"},
	{name: "other XML", content: "<other/>", fault: "expected <script> elements"},
	{name: "entities are not expanded", content: `<!DOCTYPE s [<!ENTITY a "b">]><script><item>&a;</item></script>`, want: "1: &a;"},
	{name: "labels alone", content: labelsXML, fault: "give gold labels together with all ESD files"},
}

func TestXML(t *testing.T) { checkReadings(t, "tea.xml", xmlReadings) }

func TestSegmentedXML(t *testing.T) {
	put := &corpus.Parse{Predicate: []string{"put", "into"}, Participants: []string{"pasta", "water"}}
	want := []corpus.Step{
		{Text: "put into pasta water", Parse: put},
		{Text: "put pasta into water", Parse: put},
		{Text: "wait", Parse: &corpus.Parse{Predicate: []string{"wait"}}},
	}
	if got := read(t, corpus.Input{}, "a.xml", segmentedXML).ESDs[0].Steps; !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v", got)
	}
}

func TestLabelsJoinOnSourceScriptAndSlot(t *testing.T) {
	c, err := corpus.Files(folder(t, "gold.xml", labelsXML, "esds.xml", `<scripts>
<script id="1" source="pilot"><item slot="1" original="fill"/><item slot="3" original="boil"/></script>
<script id="1" source="second"><item slot="1" original="boil"/></script></scripts>`)).Load()
	if err != nil {
		t.Fatal(err)
	}
	checkOutline(t, c, "pilot-1: fill | boil\nsecond-1: boil")
	if got := c.Table().Col("gold").Records(); !reflect.DeepEqual(got, []string{"", "heat", ""}) {
		t.Errorf("the gold events are %q", got)
	}
}

var xesReadings = []reading{
	{name: "activities", content: teaXES, want: "ann: boil | pour"},
	{name: "an attribute called text", want: "ann: boil | pour",
		content: strings.ReplaceAll(teaXES, "</event>", `<string key="text" value="wait"/></event>`)},
	{name: "no traces", content: "<log/>", fault: "expected a <log> of <trace> elements"},
}

func TestXES(t *testing.T) { checkReadings(t, "tea.xes", xesReadings) }
