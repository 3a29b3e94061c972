package corpus_test

import (
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	oldQualtrics = `V1,V8,Q2_1_TEXT,Q2_2_TEXT,Q2_3_TEXT,
ResponseID,StartDate,Making tea-Step 1,Making tea-Step 2,Making tea-Step 3,
1,2016-01-01,boil water,"add tea, then milk",drink,
2,2016-01-02,go to the café,pay,-99,
`
	jsPsych = `rt,response,trial_type,subject_id
500,f,html-keyboard-response,1
900,"{""Q0"":""boil water"",""Q1"":""add tea, then milk"",""Q2"":""drink""}",survey-text,1
400,j,html-keyboard-response,2
800,"{""Q0"":""go to the café"",""Q1"":""pay"",""Q2"":""""}",survey-text,2
`
	firstBox, secondBox = "\"boil water\nadd tea, then milk\ndrink\"", "\"go to the café\npay\""
	twoTrials           = "ann/1: a | b\nann/2: c | d"
	visits              = "participant,visit,text\nann,1,a\nann,1,b\nann,2,c\nann,2,d\n"
)

// padded returns tea as a wide table that is filled up with a code.
func padded(code string) reading {
	return reading{name: "padded with " + code, note: "for a box without an answer",
		content: strings.ReplaceAll("id,step1,step2,step3,step4\n1,boil water,\"add tea, then milk\",drink,#\n2,go to the café,pay,#,#\n", "#", code)}
}

var surveyReadings = []reading{
	{name: "old Qualtrics", content: oldQualtrics, note: `took "-99"`},
	{name: "Qualtrics' loop", content: "ResponseId,1_Q2,2_Q2,3_Q2\n" + wideRows},
	{name: "Qualtrics' moved boxes", content: "ResponseId,Q2_1,Q2_2\nResponse ID,Tea - Step 2,Tea - Step 1\n1,b,a\n2,d,c\n", want: "1: a | b\n2: c | d"},
	{name: "an age and a box", content: "ResponseId,Q1,Q2\n1,34," + firstBox + "\n2,51," + secondBox + "\n"},
	{name: "SurveyMonkey's box", content: "Respondent ID,How do you make tea?\n,Open-Ended Response\n1," + firstBox + "\n2," + secondBox + "\n"},
	{name: "spelled numbers", content: "id,Step one,Step two,Step three\n" + wideRows},
	{name: "ordinals", content: "id,What is the first step?,What is the second step?,What is the last step?\n" + wideRows},
	{name: "Mechanical Turk's task", content: "AssignmentId,Description,Answer.steps\n1,List the steps," + firstBox + "\n2,List the steps," + secondBox + "\n"},
	{name: "Mechanical Turk's crowd form", want: "1: a | b\n2: c",
		content: "AssignmentId,Answer.taskAnswers\n1," + inQuotes(`[{"step1":"a","step2":"b"}]`) + "\n2," + inQuotes(`[{"step1":"c"}]`) + "\n"},
	{name: "a constant instruction", content: "worker,instruction,response\n1,List them,a\n1,List them,b\n", want: "1: a | b"},
	{name: "jsPsych", content: jsPsych, note: "skipped a write-up without steps"},
	{name: "jsPsych's other pages", note: "skipped a write-up without steps",
		content: jsPsych + "1," + inQuotes(`{"Q0":4,"Q1":2}`) + ",survey-likert,1\n1," + inQuotes(`{"Q0":"good fun"}`) + ",survey-text,1\n"},
	{name: "trials", content: "participant,trial,text\nann,1,a\nann,1,b\nann,2,c\nann,2,d\n", want: twoTrials},
	{name: "trials by any name", content: "participant,block,step,text\nann,1,1,a\nann,1,2,b\nann,2,1,c\nann,2,2,d\n", want: twoTrials},
	{name: "rounds", content: "participant,Round No.,text\nann,1,a\nann,1,b\nann,2,c\nann,2,d\n", want: twoTrials},
	{name: "trials that the user names", content: visits, input: corpus.Input{ESDColumn: "participant,visit"}, want: twoTrials},
	{name: "trials that the user joins", content: visits, input: corpus.Input{ESDColumn: "participant"}, want: "ann: a | b | c | d"},
	{name: "clerks who hand over", content: "id,activity,resource\n1,open,clerk1\n1,check,clerk1\n1,pay,clerk2\n1,close,clerk2\n", want: "1: open | check | pay | close"},
	{name: "a rating of each step", content: "participant,rating,text\nann,1,a\nann,1,b\nann,2,c\nann,1,d\n", want: "ann: a | b | c | d"},
	{name: "a trial for each step", content: "participant,trial,text\nann,1,a\nann,2,b\n", want: "ann: a | b"},
	padded("99"), padded("-97"), padded("0"), padded("N/A"), padded("--"), padded("*"), padded("×"), padded("<pad>"),
	{name: "a step 99 in a wide row", content: "id,step1,step2,step3\n1,dial,then,99\n2,call,talk,\n", want: "1: dial | then | 99\n2: call | talk"},
	{name: "a step 99 in its own row", content: "id,text\n1,dial\n1,99\n1,-99\n", want: "1: dial | 99 | -99"},

	{name: "unmarked trials", content: "participant,step,text\nann,1,a\nann,2,b\nann,3,c\nann,1,d\nann,2,e\n", fault: `line 5: the positions of the write-up "ann" start again`},
	{name: "numbers that may be trials", content: visits, fault: "--esd-column participant,visit\n"},
	{name: "a title or a box", content: "id,description,how\n1,Green tea," + firstBox + "\n2,Bought tea," + secondBox + "\n",
		fault: `"description", "how"`},
	{name: "no header", content: "boil the water,drink the tea\nboil some water,drink tea\n", input: corpus.Input{Layout: corpus.Wide}, fault: "put a header above it"},
	{name: "a comma in a short row", content: "esd,text,note\n1,boil\n1,add tea, then milk\n", fault: `line 3: "add tea" and "then milk" look like one cell`},
	{name: "a comma in a full row", content: "id,step1,step2,step3\n1,\"boil\",pour,\n2,\"boil\",add tea, then milk\n", fault: `line 3: "add tea" and "then milk"`},
	{name: "a comma in a name", content: "name,step1,step2\nLee, Ann,boil\nBob,boil,pour\n", fault: `line 2: "Lee" and "Ann" look like one cell`},
	{name: "a space from a writer that quotes", content: strings.Replace(wideCSV, ",pay", ", pay", 1), note: "for the end of a cell"},
	{name: "a space in a column that rows fill", content: "esd,text,site\n1,boil,york\n1,pour, york\n2,boil,\n", want: "1: boil | pour\n2: boil"},
	{name: "a comma before a column that rows leave empty", content: "esd,text,note\n1,boil,\n1,add tea, then milk\n1,drink,\n", fault: `line 3: "add tea" and "then milk"`},
	{name: "a space before a capital", content: "id,step1,step2\n1,Boil, Pour\n", fault: "look like one cell"},
	{name: "a comma without a space", content: "esd,text,note\n1,boil\n1,add tea,then milk\n", fault: `line 3: "add tea" and "then milk"`},
}

func TestSurveyExports(t *testing.T) { checkReadings(t, "tea.csv", surveyReadings) }

func TestSummarySaysWhatWasRead(t *testing.T) {
	const want = `Read 2 write-ups with 5 steps from log.csv.
  Took a step in each row: --layout long --text-column activity --esd-column case --time-column timestamp
  The first write-up, "1":
     1  boil water  (15 Mar 2024 09:01:00)
     2  add tea, then milk  (15 Mar 2024 09:02:00)
     3  drink  (15 Mar 2024 09:05:00)`
	if got := read(t, corpus.Input{}, "log.csv", lifecycleCSV).Summary(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
