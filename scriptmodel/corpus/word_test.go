package corpus_test

import (
	"strings"
	"testing"
)

const skipped = "skipped a heading"

// under returns tea, marked, with a line above each write-up.
func under(name, first, second, marker string) reading {
	return reading{name: name, note: skipped, content: first + strings.Replace(marked(marker), "\n\n", "\n"+second, 1)}
}

var wordReadings = []reading{
	under("names", "Ann Lee\n", "\nBob\n", ""),
	under("names on their own", "Ann Lee\n\n", "\nBob\n\n", ""),
	under("names without blank lines", "Ann\n", "Bob\n", "•\t"),
	under("counted names", "Participant 1\n", "Participant 2 (34)\n", ""),
	under("more than a name", "Ann's list\n", "\nBob – age 34\n", ""),
	under("a form below names", "Ann\nAge: 34\nGender: female\n", "\nBob\nAge: 51\n", ""),
	under("names with colons", "ann:\n", "bob:\n", ""),
	under("a title above names", "Tea study\nspring term\n\nP1\n", "\nP2\n", "#.\t"),
	under("names in an outline", "1.\tAnn\n", "2.\tBob\n", "\ta.\t"),
	under("names above circles", "•\tAnn\n", "•\tBob\n", "o\t"),
	under("addresses", "ann@example.org\n", "\nBob Lee <bob@example.org>\n", ""),
	under("hexadecimal ids", "5f3a9c01d2\n", "\nID: 0b9e77aa-41c2-4d0e\n", ""),
	under("crowd workers' ids", "A2X7QK9PLM3ZT\n", "\nR_1mQx7PzK9aB2cDe\n", ""),
	under("an address above one list", "", "\nbob@example.org\n", ""),
	under("a name and an address", "Ann\nann@example.org\n", "\nBob\nbob@example.org\n", ""),
	under("street addresses", "12 Elm Street, Leeds\n", "\n221B Baker St, London\n", ""),
	under("handles", "maria\n", "\nhttps://example.org/u/7\n", ""),
	under("titles with a label", "Scenario: at home\n", "\nScenario: in town\n", ""),
	{name: "one word that opens every list", content: "login\nview item\nadd item\npay up\n\nlogin\nview item\n", want: "1: login | view item | add item | pay up\n2: login | view item"},
	{name: "one list without a name", content: "Ann\na\n\nBob\nb\n\nc\nd\n\nEve\ne\nf\n\nJo\ng\nh\n", want: "1: a\n2: b\n3: c | d\n4: e | f\n5: g | h", note: skipped},
	under("one name twice", "Ann\n", "\nAnn\n", ""),
	under("a question below names", "Ann Lee\nHow do you get tea?\n", "\nBob\nHow do you get tea?\n", ""),
	{name: "an address in a step", content: "write to ann@example.org\nwait\n\nemail bob@example.org\nwait\n", want: "1: write to ann@example.org | wait\n2: email bob@example.org | wait"},
	{name: "codes are no ids", content: "a1b2c3d4\n0000ffff\n\n12345678\na1b2c3d4\n", want: "1: a1b2c3d4 | 0000ffff\n2: 12345678 | a1b2c3d4"},
	{name: "numbers that run on", content: "Ann\n1. a\n2. b\n\nBob\n3. c\n4. d\n", want: "1: a | b\n2: c | d", note: skipped},
	{name: "verbs are no names", content: "Wake\nget up\n\nRise\nwash\n", want: "1: Wake | get up\n2: Rise | wash"},
	{name: "activities are no names", content: "New Order\nBilling\n\nOld Order\nShipping\n", want: "1: New Order | Billing\n2: Old Order | Shipping"},
	{name: "circles", content: marked("o\t")},
	{name: "circles and spaces", content: marked("o ")},
	{name: "capitals", content: "A. a\nB. b\n\nI. c\nII. d\n", want: "1: a | b\n2: c | d"},
	{name: "nested", content: "1. a\n    1. b\n    2. c\n2. d\n\n•\te\no\tf\n", want: "1: a | b | c | d\n2: e | f"},
	{name: "double-spaced", content: strings.ReplaceAll(teaText, "\n", "\n\n")},
	{name: "page and line breaks", content: strings.NewReplacer("\n\n", "\n\f", ", ", ",\v").Replace(teaText)},
	{name: "wrapped items", content: "1. boil the\nwater\n2. Pour it on\nthe tea\n", want: "1: boil the water | Pour it on the tea"},
	{name: "wrapped lines", content: "Fill the kettle with cold water from\nthe tap\nDrink\n", want: "1: Fill the kettle with cold water from the tap | Drink"},
	{name: "short wrapped items", content: "- boil the\nwater\n- pour it\nslowly\n", want: "1: boil the water | pour it slowly"},
	{name: "short wrapped lines", content: "Boil the\nwater\nFill a cup\nto the brim\nWait for it to cool down\n", want: "1: Boil the water | Fill a cup to the brim | Wait for it to cool down"},
	{name: "a narrow column in lower case",
		content: "fill the kettle with\nwater\nwait\npour all of the water\non a bag\nstir\nadd as much milk as\nis usual\n",
		want:    "1: fill the kettle with water | wait | pour all of the water on a bag | stir | add as much milk as is usual"},
	{name: "a slip of case", content: "Boil the water\nadd a bag\nWait for it to cool down\n", want: "1: Boil the water | add a bag | Wait for it to cool down"},
	{name: "German verbs", content: "Wasser kochen\nTee holen\nin die Tasse tun\nwarten\n", want: "1: Wasser kochen | Tee holen | in die Tasse tun | warten"},
	{name: "untidy capitals", content: "Fill the kettle with cold tap water\nboil it\ndrink\n", want: "1: Fill the kettle with cold tap water | boil it | drink"},
	{name: "spans", content: "1 - 2 minutes of boiling\n3-4 bags go in\n", want: "1: 1 - 2 minutes of boiling | 3-4 bags go in"},
	{name: "a quoted table", content: "\"P1\",\"P2\"\n\"a\",\"b\"\n\"c\",\"d\"\n", want: "1: a | b\n2: c | d"},
	{name: "a Markdown table", content: "| id | text |\n|---|:--|\n| 1 | a |\n| 1 | b |\n", want: "1: a | b"},

	{name: "a table without a header", content: "a b\tc d\te f\ng h\ti j\nk l\tm n\n", fault: "put a header above it"},
	{name: "a printed table", content: "id   text\n1    boil water\n", fault: "spaces between its columns"},
	{name: "a web page", content: "\n<!DOCTYPE html>\n<html><body>boil</body></html>", fault: "a web page"},
	{name: "part of a web page", content: "<div><p>boil</p></div>", fault: "a web page"},
}

func TestTextFromWord(t *testing.T) { checkReadings(t, "tea.txt", wordReadings) }
