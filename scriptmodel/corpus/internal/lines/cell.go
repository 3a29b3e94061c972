package lines

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The tags with which web forms and recipe sites end a line, and all others.
var (
	lineTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<br\s*/?>|</li>|</p>`) })
	anyTag  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?[a-zA-Z][^<>]*>`) })
)

// Cell reads a cell that holds one whole write-up. Prose with blank lines in it
// stays whole, and so does any prose among cells that are mostly paragraphs. If
// the text has sections, only that of the steps is read: the one that section
// names, or for "" one with a usual name. For "none" all of it is read.
func Cell(text, section string, amongParagraphs bool) WriteUp {
	if strings.Contains(text, "<") && lineTag().MatchString(text) {
		text = html.UnescapeString(anyTag().ReplaceAllString(lineTag().ReplaceAllString(text, "\n"), ""))
	}
	text = strings.ReplaceAll(text, "_x000D_", "") // That is how a workbook spells a carriage return.
	if intro, list, ok := strings.Cut(text, ": 1"); ok && !strings.Contains(text, "\n") && len(unrun(parseLine("1"+list, 1))) > 1 && !IsProse(intro) {
		text = "1" + list
	}
	var t Text
	block := slices.DeleteFunc(t.keepSteps(parse(text), section), func(l Line) bool { return l.Text == "" && !l.marked || l.heading })
	if len(block) > 1 && isID(block[0]) && !isID(block[1]) {
		block = block[1:]
	}
	if len(block) > 1 && len(t.Outside) == 0 && Most(block, isProse) && (amongParagraphs || strings.Contains(text, "\n\n")) {
		return WriteUp{Steps: []Line{{Text: text, Number: 1}}}
	}
	settleMarkers(block)
	if block = items(block); amongParagraphs && !strings.Contains(text, "\n") && slices.ContainsFunc(block, func(l Line) bool { return IsProse(l.Text) }) {
		return WriteUp{Steps: []Line{{Text: text, Number: 1}}}
	}
	if len(block) > 1 && !block[0].marked && block[1].marked && strings.HasSuffix(block[0].Text, ":") {
		block = block[1:]
	}
	return WriteUp{slices.DeleteFunc(block, func(l Line) bool { return l.Text == "" }), len(t.Outside) > 0}
}

var fraction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d / \d+ `) })

// Unjoin gives each step a line, where a program or a writer has put a sign between them.
func Unjoin(text string) string {
	if strings.Contains(text, "\n") || lineTag().MatchString(text) || len(unrun(parseLine(text, 1))) > 1 {
		return text
	}
	if strings.Contains(text, `\n`) {
		return strings.NewReplacer(`\r\n`, "\n", `\n`, "\n").Replace(text)
	}
	return strings.Join(splitAtSigns(text), "\n")
}

// splitAtSigns splits a line that is no running text. Where a sign also has its use
// within a step, it takes two: old Qualtrics writes a slash for a line's end, but
// "1 / 2" is a half.
func splitAtSigns(text string) []string {
	for _, s := range []struct {
		sign  string
		least int
	}{{"|", 1}, {"-->", 1}, {"->", 1}, {"=>", 1}, {"→", 1}, {"⇒", 1}, {">>", 1}, {" > ", 1}, {"＞", 1}, {"；", 1}, {">", 2}, {";", 2}, {" / ", 2}} {
		if strings.Count(text, s.sign) >= s.least && !sentenceEnd().MatchString(text) && (s.sign != " / " || !fraction().MatchString(text)) {
			return strings.Split(text, s.sign)
		}
	}
	if strings.Count(text, ",") > 1 && !strings.Contains(text, ", ") && !thousands().MatchString(text) {
		return strings.Split(text, ",")
	}
	return []string{text}
}

var (
	thousands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d,\d{3}\b`) })
	// codes matches a line of words such as 17, B, e12 and page_view.
	codes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:(?:\S*[\d_]\S*|[A-Z]{1,2}|[a-z])(?:\s+|$))+$`) })
)

// sequence splits a line at its signs or, if it has only codes, at its spaces.
func sequence(text string) []string {
	if steps := splitAtSigns(text); len(steps) > 1 || !codes().MatchString(text) {
		return steps
	}
	steps := strings.Fields(text)
	if steps[len(steps)-1] == "-2" { // SPMF ends each item with -1, and a sequence with -2.
		steps = slices.DeleteFunc(steps, func(step string) bool { return step == "-1" || step == "-2" })
	}
	return steps
}
