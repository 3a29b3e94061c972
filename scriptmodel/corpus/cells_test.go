package corpus_test

import (
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func inQuotes(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }

// inCells returns a table with each of tea's write-ups in one cell.
func inCells(name, first, second string) reading {
	return reading{name: name, content: "id,steps\n1," + inQuotes(first) + "\n2," + inQuotes(second) + "\n"}
}

var cellReadings = []reading{
	inCells("JSON", firstSteps, secondSteps),
	inCells("Python", `['boil water', "add tea, then milk", 'drink',]`, `('go to the caf\xe9', u'pay')`),
	inCells("NumPy", "['boil water' 'add tea, then milk'\n 'drink']", `['go to the café' 'pay']`),
	inCells("R", `c("boil water", "add tea, then milk", "drink")`, `c("go to the café", "pay")`),
	inCells("PostgreSQL", `{"boil water","add tea, then milk","drink"}`, `{"go to the café","pay"}`),
	inCells("objects", `[{'text': 'boil water'}, {'text': 'add tea, then milk'}, {'text': 'drink'}]`, `[{"text": "go to the café"}, {"text": "pay"}]`),
	inCells("numbered keys", `{"8": "boil water", "10": "drink", "9": "add tea, then milk"}`, `{"8": "go to the café", "9": "pay"}`),
	inCells("numbered runs", "1. boil water 2. add tea, then milk 3. drink", "Step 1: go to the café, Step 2: pay"),
	inCells("other runs", "0. boil water 1. add tea, then milk 2. drink", "a) go to the café b) pay"),
	inCells("signs", "boil water|add tea, then milk|drink", "go to the café -> pay"),
	inCells("semicolons and escapes", "boil water; add tea, then milk; drink", `go to the café\npay`),
	inCells("paths", "boil water > add tea, then milk > drink", "go to the café > pay"),
	inCells("Chinese semicolons", "boil water；add tea, then milk；drink", "①go to the café②pay"),
	inCells("letters", "a. boil water b. add tea, then milk c. drink", "ann@example.org\ngo to the café\npay"),
	{name: "sections", note: "outside its steps", content: inCells("", "Preconditions: a kettle\nSteps:\n1. boil water\n2. add tea, then milk\n3. drink\nExpected: joy",
		"Step 1:\ngo to the café\nExpected Result 1:\nit is open\nStep 2:\npay\nExpected Result 2:\nthanks").content},
	{name: "talk", content: inCells("", "A: hi\nB: yes?\nA: tea", "#P1#: hello\n#P2#: what?\n#P1#: tea").content, want: "1: A/hi | B/yes? | A/tea\n2: #P1#/hello | #P2#/what? | #P1#/tea"},
	inCells("capitals and Chinese runs", "A. boil water B. add tea, then milk C. drink", "1.go to the café；2.pay"),
	{name: "paths without spaces", content: "id,path\n1,a>b>c\n2,d>e\n", want: twoLists},
	{name: "a name above a list", note: "outside its steps", want: twoLists, content: inCells("", "Ann Lee\n1. a\n2. b\n3. c", "Bob\n- d\n- e").content},
	{name: "Jira, and sections on one line", note: "outside its steps", want: twoLists,
		content: inCells("", "h3. Steps to Reproduce\n# a\n# b\n# c\nh3. Actual Result\nx", "It fails. Steps: 1. d 2. e Expected result: x").content},
	inCells("slashes", "boil water / add tea, then milk / drink", "go to the café\npay"),
	inCells("HTML", "<ol><li>boil water</li><li>add tea, then milk</li><li>drink</li></ol>", "go to the caf&eacute;<br>pay"),
	inCells("a workbook's line ends", "boil water_x000D_\nadd tea, then milk_x000D_\ndrink", "go to the café_x000D_\npay"),
	{name: "numbers in a run's steps", content: "id,steps\n1,1. add 2.5 cups 2. wait 3 minutes\n", want: "1: add 2.5 cups | wait 3 minutes"},
	{name: "fractions", content: "id,steps\n1,mix 1 / 2 cup with 1 / 4 cup\n", want: "1: mix 1 / 2 cup with 1 / 4 cup"},
	{name: "signs in single steps", content: "id,text\n1,open Menu -> Wi-Fi\n1,a; b; c\n", want: "1: open Menu -> Wi-Fi | a; b; c"},
	{name: "beside other lists", content: "id,ingredients,description,directions\n" +
		"1,\"['tea']\",Good in winter," + inQuotes(firstSteps) + "\n2,\"['coin']\",A quick one," + inQuotes(secondSteps) + "\n"},
	{name: "two lists of steps", content: "id,directions,instructions\n1,\"['a', 'b']\",\"['c', 'd']\"\n",
		fault: `"directions", "instructions": choose with --text-column`},
}

func TestACellMayHoldAList(t *testing.T) { checkReadings(t, "tea.csv", cellReadings) }

const (
	firstRecipe = `{"@type": "Recipe", "name": "Tea", "description": "Warm.", "recipeIngredient": ["tea"], "recipeInstructions": [
		{"@type": "HowToSection", "name": "Brew", "itemListElement": [{"@type": "HowToStep", "name": "Boil", "text": "boil water"},
			{"@type": "HowToTip", "text": "mind the steam"}, {"@type": "HowToStep", "name": "add tea, then milk"}]},
		{"@type": "HowToSection", "name": "Serve", "itemListElement": {"@type": "HowToStep", "text": "drink"}}]}`
	secondRecipe = `{"@type": ["Recipe", "Article"], "name": "Bought tea", "recipeInstructions": "go to the café\npay"}`
	threeRows    = "1: a | b\n2: c"
)

var nestedReadings = []reading{
	{name: "recipes", content: "[" + firstRecipe + "," + secondRecipe + "]"},
	{name: "a page's markup and numbers", content: `{"@type": "Recipe", "recipeInstructions": [["1. boil water"], {"@type": "HowToStep", "text": "<p>add tea&#44; then milk</p>"},
		{"@type": "HowToStep", "name": "Step 3", "description": "drink"}]}
		{"@type": "Recipe", "recipeInstructions": [{"@type": "HowToStep", "text": "1. go to the caf&eacute; 2. pay"}]}`},
	{name: "web pages", content: `{"@graph": [{"@type": "BreadcrumbList", "itemListElement": [{"name": "Home"}]}, ` + firstRecipe + "]}\n" + secondRecipe},
	{name: "pandas' split", content: `{"columns": ["id", "text"], "index": [0, 1, 2], "data": [[1, "a"], [1, "b"], [2, "c"]]}`, want: threeRows},
	{name: "pandas' columns", content: `{"id": {"0": 1, "1": 1, "2": 2}, "text": {"0": "a", "1": "b", "2": "c"}}`, want: threeRows},
	{name: "pandas' index", content: `{"0": {"id": 1, "text": "a"}, "1": {"id": 1, "text": "b"}, "2": {"id": 2, "text": "c"}}`, want: threeRows},
	{name: "pandas' table", content: `{"schema": {"fields": [{"name": "id"}]}, "data": [{"id": 1, "text": "a"}, {"id": 1, "text": "b"}, {"id": 2, "text": "c"}]}`, want: threeRows},
	{name: "columns as lists", content: `{"id": [1, 1, 2], "text": ["a", "b", "c"]}`, want: threeRows},
	{name: "beside another list", content: `{"tasks": [{"n": 1}], "rows": [{"steps": ["a", "b"]}, {"steps": ["c"]}]}`, want: threeRows},
	{name: "Python's NaN", content: `[{"id": 1, "age":NaN, "steps": ["say NaN"]}]`, want: "1: say NaN"},
	{name: "timed events", content: `[{"case": 1, "events": [{"activity": "b", "time": "2024-03-10"}, {"activity": "a", "time": "2024-03-09"}]}]`, want: "1: a | b"},
	{name: "a named key", content: `[{"steps": [{"headline": "a", "description": "x"}, {"headline": "b", "description": "y"}]}]`,
		input: corpus.Input{TextColumn: "headline"}, want: "1: a | b"},

	{name: "pandas' values", content: `[["p1", 1, "boil water"], ["p1", 2, "drink it"]]`, fault: "without the columns' names"},
	{name: "write-ups taken for steps", content: `{"meta": [{"n": 1}], "rows": [{"row": {"steps": ["a"]}}, {"row": {"steps": ["b"]}}]}`, fault: "are lists themselves"},
}

func TestNestedJSON(t *testing.T) { checkReadings(t, "tea.json", nestedReadings) }
