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
	{name: "names", content: "Ann:\n" + strings.Replace(teaText, "\n\n", "\n\nBob:\n", 1), note: "skipped a heading [tea.txt: line 1 and 1 more]"},
	{name: "line on its own", content: "wait\n\na\nb\n", want: "1: wait\n2: a | b", note: "took a line on its own for an ESD"},
	{name: "numbers that are text", content: "2 eggs\n1.5 cups of milk\n2:00 on the timer\n-5 degrees\n",
		want: "1: 2 eggs | 1.5 cups of milk | 2:00 on the timer | -5 degrees"},
	{name: "Excel's Unicode text", content: withDelimiter(longCSV, "\t")},
	{name: "JSON by its content", content: `[["a","b"]]`, want: "1: a | b"},
	{name: "XML by its content", content: teaXML},
	{name: "labels", content: teaText, input: corpus.Input{SeedColumn: "seed"}, fault: `plain text has no column "seed"`},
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
