package corpus_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const teaText = "boil water\nadd tea, then milk\ndrink\n\ngo to the café\npay\n"

// marked returns teaText with a marker before each step, in which # stands for
// the step's number.
func marked(marker string) string {
	var out strings.Builder
	n := 0
	for line := range strings.Lines(teaText) {
		if n++; line == "\n" {
			n = 0
		} else {
			out.WriteString(strings.ReplaceAll(marker, "#", fmt.Sprint(n)))
		}
		out.WriteString(line)
	}
	return out.String()
}

var textReadings = []reading{
	{name: "clean", content: teaText},
	{name: "untidy blank lines", content: "\n\n" + strings.ReplaceAll(teaText, "\n\n", " \n \t\n\n") + "\n\n"},
	{name: "rules", content: strings.ReplaceAll(teaText, "\n\n", "\n-----\n")},
	{name: "numbers without blank lines", content: strings.ReplaceAll(marked("#. "), "\n\n", "\n")},
	{name: "double-spaced numbers", content: strings.ReplaceAll(marked("#. "), "\n", "\n\n")},
	{name: "colour codes", content: marked("\x1b[1;32m#.\x1b[0m ")},
	{name: "wrapped item", content: strings.Replace(marked("- "), ", then", ",\n  then", 1)},
	{name: "Markdown title", content: "# Tea\n" + teaText, note: "skipped a heading [tea.txt: line 1]"},
	{name: "title above lists", content: "Making tea\n\n" + marked("#. "), note: "skipped a heading [tea.txt: line 1]"},
	{name: "names", content: "Ann:\n" + strings.Replace(teaText, "\n\n", "\n\nBob:\n", 1), note: "skipped a heading (2 times) [tea.txt: line 1]"},
	{name: "line on its own", content: "wait\n\na\nb\n", want: "1: wait\n2: a | b", note: "took a line on its own for a write-up"},
	{name: "numbers that are text", content: "2 eggs\n1.5 cups of milk\n2:00 on the timer\n-5 degrees\n",
		want: "1: 2 eggs | 1.5 cups of milk | 2:00 on the timer | -5 degrees"},
	{name: "Excel's Unicode text", content: withDelimiter(longCSV, "\t")},
	{name: "JSON by its content", content: `[["a","b"]]`, want: "1: a | b"},
	{name: "XML by its content", content: teaXML},
	{name: "labels", content: teaText, input: corpus.Input{SeedColumn: "seed"}, fault: `there is no column "seed"`},
	{name: "only a title", content: "# Tea\n", fault: "no steps"},
}

func TestText(t *testing.T) { checkReadings(t, "tea.txt", textReadings) }

func TestBulletsAndNumbersAreDropped(t *testing.T) {
	for _, marker := range []string{
		"- ", "* ", "•", "  • ", "– ", "- [ ] ", "\uf0b7\t", "a) ", "#. ", "#.", "#) ", "(#) ", "#: ", "# ", "#\t", "# - ", "Step #: ", "step # ",
	} {
		checkReadings(t, "tea.txt", []reading{{name: marker, content: marked(marker)}})
	}
}

const twoLists = "1: a | b | c\n2: d | e"

var markReadings = []reading{
	{name: "letters that start again", content: "a.\ta\nb.\tb\nc.\tc\na.\td\nb.\te\n", want: twoLists},
	{name: "capitals that start again", content: "A. a\nB. b\nC. c\nA. d\nB. e\n", want: twoLists},
	{name: "Roman numerals", content: "(i) a\n(ii) b\n(iii) c\n(i) d\n(ii) e\n", want: twoLists},
	{name: "Chinese steps", content: "第一步：a\n第二步，b\n第3步 c\n步骤1：d\n步骤二：e\n", want: twoLists},
	{name: "Chinese numerals", content: "一、a\n二、b\n三、c\n（一）d\n（二）e\n", want: twoLists},
	{name: "Japanese steps", content: "手順1：a\n手順２ b\nステップ3 c\n①d\n②e\n", want: twoLists},
	{name: "wide digits", content: "１．a\n２．b\n３．c\n１）d\n２）e\n", want: twoLists},
	{name: "Chinese runs", content: "1、a；2、b；3、c\n\n①d ②e\n", want: twoLists},
	{name: "a numeral in a word", content: "三分待つ\n一度止める\n", want: "1: 三分待つ | 一度止める"},
	{name: "paths", content: "a > b > c\nd -> e\n", want: twoLists},
	{name: "double-spaced paths", content: "a > b > c\n\nd > e\n", want: twoLists},
	{name: "codes", content: "4 4 17\n8 e2\n", want: "1: 4 | 4 | 17\n2: 8 | e2"},
	{name: "padded codes", content: "a b c\nd e -\n", want: twoLists},
	{name: "kana and brackets", content: "ア．a\nイ．b\nウ．c\n\n【1】d\nSTEP2：e\n", want: twoLists},
	{name: "SPMF", content: "4 -1 17 -1 -2\n8 -1 4 -1 -2\n", want: "1: 4 | 17\n2: 8 | 4"},
	{name: "menus in lists", content: "open File > Print\nopen Page > All\n\nFile > Print\nwait\n", want: "1: open File > Print | open Page > All\n2: File > Print | wait"},
}

func TestOtherMarks(t *testing.T) { checkReadings(t, "tea.txt", markReadings) }

const outside = "outside the section of the steps"

var sectionReadings = []reading{
	{name: "bug reports", note: outside, want: twoLists, content: "Crash\nEnvironment:\n- Linux\n\nSteps to reproduce:\n1. a\n2. b\n\n3. c\n\nExpected results:\n" +
		"1. x\n2. x\n3. x\n4. x\nActual: y\n\nHang\n\nSteps to reproduce: 1. d 2. e\nExpected: x\n\nThanks!\n"},
	{name: "recipes", note: outside, want: twoLists, content: "Tea\nIngredients\ntea\nwater\n\nMethod\na\nb\nc\n\nNotes\nhot\n\nCoffee\nIngredients\nbeans\nMethod\nd\ne\n"},
	{name: "a result after each step", note: outside, want: twoLists, content: "1. a\nExpected: x\n2. b\nExpected result:\nx\n3. c\nExpected: x\n\n1. d\n2. e\n"},
	{name: "fields below the steps", note: outside, want: "1: a | b", content: "Title: Crash\nSteps to reproduce:\n1. a\n2. b\nBrowser: Firefox\n"},
	{name: "a named section", note: outside, input: corpus.Input{Section: "How"}, want: twoLists, content: "# 1\n## Why\nx\n## How\na\nb\nc\n# 2\n## How\nd\ne\n## Who\nx\n"},
	{name: "all sections", input: corpus.Input{Section: "none"}, content: "a\nNote: b\n", want: "1: a | Note: b"},
	{name: "only one writer's heading", content: "Steps:\na\nb\nc\n\nd\ne\n", want: twoLists, note: skipped},
	{name: "activities are no headings", content: "Preparation\nSummary\nResult\n\nPreparation\nResult\n", want: "1: Preparation | Summary | Result\n2: Preparation | Result"},
	{name: "an unknown section", input: corpus.Input{Section: "How"}, content: "a\nb\n", fault: `there is no section "How"`},
}

func TestSections(t *testing.T) { checkReadings(t, "tea.txt", sectionReadings) }
