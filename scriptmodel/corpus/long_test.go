package corpus_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	longRows = "1,1,boil water\n1,2,\"add tea, then milk\"\n1,3,drink\n2,1,go to the café\n2,2,pay\n"
	longCSV  = "esd,position,text\n" + longRows
)

// withDelimiter changes the commas between cells, and not the one in a step.
func withDelimiter(csv, delimiter string) string {
	return strings.NewReplacer(", then", ", then", ",", delimiter).Replace(csv)
}

var longReadings = []reading{
	{name: "clean", content: longCSV},
	{name: "semicolons", content: withDelimiter(longCSV, ";")},
	{name: "semicolons without quotes", content: strings.ReplaceAll(withDelimiter(longCSV, ";"), `"`, "")},
	{name: "tabs", content: withDelimiter(longCSV, "\t")},
	{name: "bars", content: withDelimiter(longCSV, "|")},
	{name: "spaces after commas", content: withDelimiter(longCSV, ", ")},
	{name: "Excel's sep line", content: "sep=;\n" + withDelimiter(longCSV, ";")},
	{name: "trailing delimiters", content: "esd,position,text\n" + strings.ReplaceAll(longRows, "\n", ",\n")},
	{name: "no last line end", content: strings.TrimSpace(longCSV)},
	{name: "capitals", content: "ESD,Position,TEXT\n" + longRows},
	{name: "synonyms", content: "Respondent ID,Step No.,Description\n" + longRows},
	{name: "step as position", content: "worker_id,step,action\n" + longRows},
	{name: "step as text", content: "id,order,step\n" + longRows},
	{name: "named columns", content: "wer,wann,was\n" + longRows,
		input: corpus.Input{ESDColumn: "Wer", PositionColumn: "wann", TextColumn: "was"}},
	{name: "title", content: "Tea survey, March\nexported on Monday,,\n,,\n" + longCSV},
	{name: "empty rows", content: strings.ReplaceAll(longCSV, "\n", "\n,,\n\n")},
	{name: "spreadsheet numbers", content: strings.NewReplacer(",1,", ",1.0,", ",2,", ",02,", ",3,", ",1.0E+01,").Replace(longCSV)},
	{name: "pandas index", content: ",esd,text\n0,1,boil water\n1,1,\"add tea, then milk\"\n2,1,drink\n3,2,go to the café\n4,2,pay\n"},
	{name: "merged cells", content: "esd,text\n1,boil water\n,\"add tea, then milk\"\n,drink\n2,go to the café\n,pay\n",
		note: "took this and later rows"},
	{name: "a row without text", content: longCSV + "2,3,\n", note: "skipped a step without text [tea.csv: line 7]"},
	{name: "one box for all steps",
		content: "id,answer\n1,\"1. boil water\n2. add tea, then milk\n\n3. drink\"\n2,\"go to the café\npay\"\n"},
	{name: "speakers", content: "esd,role,text\n1,user,hi\n1,system,yes?\n", want: "1: user/hi | system/yes?"},
	{name: "a named speaker", content: "esd,who,text\n1,a,hi\n1,b,yes?\n", input: corpus.Input{SpeakerColumn: "who"}, want: "1: a/hi | b/yes?"},
	{name: "no speakers", content: "esd,speaker,text\n1,a,hi\n1,b,yes?\n", input: corpus.Input{SpeakerColumn: "none"}, want: "1: hi | yes?"},
	{name: "one talk", content: "speaker,text\na,hi\nb,yes?\n", want: "1: a/hi | b/yes?"},
	{name: "a model's chat", content: "id,chat_id,role,content\n1,7,system,be kind\n2,7,user,hi\n3,7,assistant,yes?\n", want: "7: user/hi | assistant/yes?"},
	{name: "a writer's role", content: "esd,role,text\n1,cook,a\n1,cook,b\n2,guest,c\n", want: "1: a | b\n2: c"},
	{name: "roles in a log", content: "case,role,activity\n1,System,a\n1,clerk,b\n", want: "1: a | b"},
	{name: "the only ids", content: "ticket,activity\nT1,a\nT1,b\nT2,c\nT2,d\n", want: "T1: a | b\nT2: c | d"},
	{name: "the only words", content: "case,what,cost\n1,a,5\n1,b,6\n", want: "1: a | b"},
	{name: "joined columns", content: "case,what,how\n1,a,x\n1,b,y\n", input: corpus.Input{TextColumn: "what+how"}, want: "1: a+x | b+y"},
	{name: "no usual names", content: "wer,ort,was\n1,x,a b\n1,y,c d\n2,x,e f\n2,y,g h\n", fault: "--text-column was --esd-column wer"},
	{name: "inches", content: "esd,text\n1,grease a 9\" pan\n1,bake\n", want: `1: grease a 9" pan | bake`},
	{name: "one step each", content: "id,text\n1,boil\n2,pour\n", want: "1: boil\n2: pour", note: "every write-up has one step"},
	{name: "all alike", content: "id,text\n1,yes\n1,yes\n2,yes\n", want: "1: yes | yes\n2: yes", note: `every step reads "yes"`},
	{name: "ids that differ in case", content: "esd,position,text\na,1,x\na,2,y\nA,1,z\n", want: "a: x | y\nA: z"},

	{name: "empty", content: " \n", fault: "the file is empty"},
	{name: "header only", content: "esd,text\n", fault: "no steps"},
	{name: "no header", content: longRows, fault: "put a header above it"},
	{name: "no ids", content: "text\nboil\n", fault: "--esd-column none"},
	{name: "two text columns", content: "esd,action,description\n1,a,b\n", fault: `"action", "description": choose with --text-column`},
	{name: "unknown column", content: longCSV, input: corpus.Input{GoldColumn: "truth"}, fault: `no column "truth", only "esd"`},
	{name: "a sheet of no workbook", content: longCSV, input: corpus.Input{Sheet: "May"}, fault: "not a workbook"},
	{name: "unquoted comma", content: strings.ReplaceAll(longCSV, `"`, ""), fault: "line 3 has 4 cells but the header names 3"},
	{name: "unclosed quote", content: "esd,text\n1,\"boil\n1,pour\n", fault: "line 2: a cell opens a quote"},
	{name: "bad position", content: longCSV + "2,last,leave\n", fault: `line 7: the position "last"`},
	{name: "missing id", content: longCSV + ",3,leave\n", fault: "line 7: the step has no id"},
	{name: "id in two spellings", content: "esd,text\nann,a\nAnn.,b\n", fault: `line 3: the id "Ann." differs from "ann" (line 2) only in case`},
	{name: "joined files", content: longCSV + longCSV, fault: "line 7 repeats the header"},
}

func TestLongTables(t *testing.T) { checkReadings(t, "tea.csv", longReadings) }

func TestSeveralScenarios(t *testing.T) {
	const content = "task,esd,text\nTea,1,boil\ntea,1,pour\nBus,1,wait\nBus,1,board\n"
	checkReadings(t, "all.csv", []reading{
		{name: "unchosen", content: content, fault: `2 scenarios ("Tea", "Bus"): choose one with --scenario`},
		{name: "chosen", content: content, input: corpus.Input{Scenario: "TEA"}, want: "1: boil | pour"},
		{name: "unknown", content: content, input: corpus.Input{Scenario: "train"}, fault: `no scenario "train", only "Tea", "Bus"`},
	})
}

func TestLabelsAreReadOnlyFromNamedColumns(t *testing.T) {
	const content = "esd,text,seed,gold,who\n1,boil water,heat,boil,Water=liquid; pot = vessel\n"
	if got := read(t, corpus.Input{}, "a.csv", content).ESDs[0].Steps[0]; !reflect.DeepEqual(got, corpus.Step{Text: "boil water"}) {
		t.Errorf("without names, read %+v", got)
	}
	in := corpus.Input{SeedColumn: "seed", GoldColumn: "gold", GoldMentionsColumn: "who"}
	want := corpus.Step{Text: "boil water", Seed: "heat", Gold: "boil",
		GoldMentions: []corpus.Mention{{Head: "water", Type: "liquid"}, {Head: "pot", Type: "vessel"}}}
	if got := read(t, in, "a.csv", content).ESDs[0].Steps[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, want %+v", got, want)
	}
	checkReadings(t, "a.csv", []reading{
		{name: "conflicting seeds", input: in, content: content + "2,Boil water.,warm,,\n", fault: "line 3: conflicting seeds"},
		{name: "bad mention", input: in, content: content + "2,pour,,,water\n", fault: `line 3: the mention "water" is not head=type`},
		{name: "empty seed column", input: corpus.Input{SeedColumn: "seed"}, content: "esd,text,seed\n1,boil,\n",
			want: "1: boil", note: `the seed column "seed" is empty`},
	})
	_, err := corpus.Input{SeedColumn: "gold", GoldColumn: "Gold"}.Read("a.csv", strings.NewReader(content))
	checkError(t, err, "must differ")
}

func TestPredicateAndParticipantsColumns(t *testing.T) {
	want := corpus.Parse{Predicate: []string{"put", "into"}, Participants: []string{"pasta", "water"}}
	for content, text := range map[string]string{
		"esd,predicate,participants\n1,put into,pasta water\n":                         "put into pasta water",
		"esd,predicate,participants\n1,put into,\"imp_protagonist, pasta, water\"\n":   "put into pasta water",
		"esd,text,predicate,participants\n1,put it in the water,put into,pasta; water": "put it in the water",
	} {
		if got := read(t, corpus.Input{}, "a.csv", content).ESDs[0].Steps[0]; got.Text != text || !reflect.DeepEqual(got.Parse, &want) {
			t.Errorf("%q gave %q with %+v", content, got.Text, got.Parse)
		}
	}
}

func TestASeedMarksEveryStepWithItsText(t *testing.T) {
	const steps = "esd,text,name\n1,Boil water.,\n1,drink,\n2,boil water,heat\n2,boil milk,\n"
	got := read(t, corpus.Input{SeedColumn: "name"}, "tea.csv", steps)
	want, err := read(t, corpus.Input{}, "tea.csv", steps).WithSeeds(map[string][]string{"heat": {"boil water"}})
	if err != nil || got.ESDs[0].Steps[0].Seed != "heat" || !reflect.DeepEqual(got.Table().Records(), want.Table().Records()) {
		t.Errorf("the column gives %v, and WithSeeds %v, %v", got, want, err)
	}
}
