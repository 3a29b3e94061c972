package corpus_test

import (
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	wideRows = "1,boil water,\"add tea, then milk\",drink\n2,go to the café,pay,\n"
	wideCSV  = "id,step 1,step 2,step 3\n" + wideRows

	qualtrics = `StartDate,ResponseId,Finished,Q1,Q3_1,Q3_2,Q3_3,Q4
Start Date,Response ID,Finished,Your age,List the steps - 1,List the steps - 2,List the steps - 3,Comments?
"{""ImportId"":""startDate""}","{""ImportId"":""_recordId""}",,,,,,
2024-03-01 10:00,1,True,34,boil water,"add tea, then milk",drink,fun
2024-03-01 10:05,2,True,51,go to the café,,pay,
`
	mechanicalTurk = `HITId,AssignmentId,WorkerId,Last30DaysApprovalRate,Last7DaysApprovalRate,Input.scenario,Answer.step1,Answer.step10,Answer.step2
H,1,W7,100%,100%,tea,boil water,drink,"add tea, then milk"
H,2,W8,90%,90%,tea,go to the café,{},pay
`
	googleForms = `Timestamp,Step 1 (required),Step 2,Step 3 (optional),Any comments?
3/1/2024 10:00:00,boil water,"add tea, then milk",drink,fun
3/1/2024 10:05:00,go to the café,pay,,
`
	surveyMonkey = `Respondent ID,Collector ID,List the steps,,
,,Step 1,Step 2,Step 3
1,77,boil water,"add tea, then milk",drink
2,77,go to the café,pay,
`
)

var wideReadings = []reading{
	{name: "clean", content: wideCSV},
	{name: "semicolons and a title", content: "Tea survey\n\n" + withDelimiter(wideCSV, ";")},
	{name: "short rows", content: "id,Step1,Step2,Step3\n2,go to the café,pay\n", want: "2: go to the café | pay"},
	{name: "no ids", content: "Event 1,Event 2,Event 3\nboil water,\"add tea, then milk\",drink\ngo to the café,,pay\n"},
	{name: "10 after 2", content: "id,step_1,step_10,step_2\n1,a,c,b\n", want: "1: a | b | c"},
	{name: "ordinals", content: "id,1st step,2nd step,3rd step\n" + wideRows},
	{name: "other numbered columns", content: "id,Q1,Q2,Q3\n" + wideRows},
	{name: "unnumbered columns", content: "id,first,next,last\n" + wideRows, input: corpus.Input{Layout: corpus.Wide}},
	{name: "listed columns", content: "id,a,b,c\n" + wideRows, input: corpus.Input{TextColumn: "a,b,c"}},
	{name: "a person and a trial", content: "who,visit,step1,step2\nann,1,a,b\nann,2,c,d\n", input: corpus.Input{ESDColumn: "who,visit"}, want: twoTrials},
	{name: "no answer", content: wideCSV + "3,,,\n", note: "skipped a write-up without steps [tea.csv: line 4]"},
	{name: "Qualtrics", content: qualtrics, input: corpus.Input{TextColumn: "Q3"}},
	{name: "Mechanical Turk", content: mechanicalTurk},
	{name: "Google Forms", content: googleForms},
	{name: "SurveyMonkey", content: surveyMonkey},
	{name: "a box that does not say step", content: strings.Replace(surveyMonkey, "Step 1", "To begin", 1)},
	{name: "questions in the names", content: "id,Step 1: what first?,Step 2: and then?,Step 3 (at most 10 words)\n" + wideRows},
	{name: "an unnumbered step", content: "id,step 1,step 2,last step\n1,a,b,c\n", want: "1: a | b | c"},
	{name: "R's missing values", content: "id,step1,step2\n1,a,NA\n", want: "1: a", note: `took "NA" for a box without an answer`},
	{name: "Microsoft Forms", content: "ID,Step,Step2,Step3\n" + wideRows},
	{name: "one name for all", content: "id,step,step,step\n" + wideRows},
	{name: "any words after the number", content: "id,Step 1. Start here,Step 2,Step 3 of 3 [optional]\n" + wideRows},
	{name: "a first question apart", content: "id,What do you do first?,And next?,And next?.1,And next?.2\n" + wideRows, fault: "--text-column 'What do you do first?,And next?,"},
	{name: "Qualtrics' matrix", want: "1: a | b\n2: c",
		content: "ResponseId,Q1_1_1,Q1_1_2,Q1_2_1,Q1_2_2\nResponse ID,Step 1 - What,Step 1 - Minutes,Step 2 - What,Step 2 - Minutes\n1,a,5,b,2\n2,c,1,,\n"},
	{name: "a loop that asks whether to go on", want: "1: a | b\n2: c",
		content: "ResponseId,1_Q1,1_Q2,2_Q1,2_Q2\nResponse ID,1 - Next?,1 - Another step?,2 - Next?,2 - Another step?\n1,a,Yes,b,No\n2,c,No,,\n"},
	{name: "pandas", content: "id,step,step.1,step.2\n" + wideRows},

	{name: "ratings", content: "id,score1,score2\n1,4,5\n", fault: "is named as steps are"},
	{name: "a column per ESD", content: "Step,Ann,Bob\n1,boil,fill\n", fault: "transpose a table"},
	{name: "numbered columns of ESDs", content: "P1,P2,P3\na,b,c\n,d,e\n,f,\n", fault: "transpose the table"},
	{name: "columns of participants", content: "Participant 1,Participant 2\na,b\nc,d\n", fault: "transpose the table"},
	{name: "one name twice", content: "id,step,step\n1,a,b\n", fault: "rename the columns"},
	{name: "two questions", content: strings.Replace(qualtrics, "fun", "good fun", 1), fault: `"Q3_1", "Q4"`},
	{name: "ratings of the steps", fault: "--text-column q2",
		content: "ResponseId,Q1_1,Q1_2,Q2_1,Q2_2\nResponse ID,Tea - 1,Tea - 2,Hard? - Step 1,Hard? - Step 2\n1,a,b,easy,hard\n2,c,d,easy,easy\n3,e,f,hard,easy\n"},
	{name: "either layout", content: "id,text,step 1,step 2\n1,a,b,c\n", fault: "--text-column step "},
	{name: "id twice", content: wideCSV + "1,a,b,c\n", want: tea + "\n1 (2): a | b | c", note: "an id comes again"},
	{name: "id missing", content: wideCSV + ",a,b,c\n", fault: "line 4: the write-up has no id"},
	{name: "column twice", content: "id,step 1,step 2,step 2\n" + wideRows, fault: `two columns are named "step 2"`},
	{name: "labels", content: "id,gold,step 1,step 2\n1,x,a,b\n", input: corpus.Input{GoldColumn: "gold"}, fault: "labels need a table with a row per step"},
}

func TestWideTables(t *testing.T) { checkReadings(t, "tea.csv", wideReadings) }
