package lines

import (
	"html"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

var (
	jiraHeading = grid.Pattern(`(?m)^h[1-6]\. `)
	// inlineLabel matches the start of a section in a report that has lost its line ends.
	inlineLabel = grid.Pattern(`\s+((?:Steps(?i: to reproduce)?|(?:Expected|Actual)(?i: results?| behaviou?r)?): )`)
	// lineTag matches the tags with which web forms and recipe sites end a line.
	lineTag = grid.Pattern(`(?i)<br\s*/?>|</li>|</p>`)
	anyTag  = grid.Pattern(`</?[a-zA-Z][^<>]*>`)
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
	if !strings.Contains(text, "\n") && strings.Contains(text, ": ") {
		text = strings.TrimSpace(inlineLabel().ReplaceAllString(text, "\n$1"))
	} else if strings.Count(text, "\n# ") > 1 { // Jira's markup has "# " before an item, and "h3. " before a heading.
		text = jiraHeading().ReplaceAllString(strings.ReplaceAll("\n"+text, "\n# ", "\n- "), "### ")
	}
	if intro, list, ok := strings.Cut(text, ": 1"); ok && !strings.Contains(text, "\n") && len(splitInlineList(parseLine("1"+list, 1))) > 1 && !IsProse(intro) {
		text = "1" + list
	}
	var t Text
	block := slices.DeleteFunc(t.keepSteps(parse(text), section), func(l Line) bool { return l.Text == "" && !l.marked || l.heading })
	if len(block) > 1 && isID(block[0]) && !isID(block[1]) {
		block = block[1:]
	}
	if len(block) > 1 && len(t.Outside) == 0 && grid.Most(block, isProse) && (amongParagraphs || strings.Contains(text, "\n\n")) {
		return WriteUp{Steps: []Line{{Text: text, Number: 1}}}
	}
	resolveMarkers(block)
	if block = items(block); amongParagraphs && !strings.Contains(text, "\n") && slices.ContainsFunc(block, func(l Line) bool { return IsProse(l.Text) }) {
		return WriteUp{Steps: []Line{{Text: text, Number: 1}}}
	}
	if len(block) > 1 && !block[0].marked && block[1].marked && (strings.HasSuffix(block[0].Text, ":") || isName(block[0]) && block[1].count < 2) {
		if !strings.HasSuffix(block[0].Text, ":") {
			t.Outside = append(t.Outside, block[0].Number)
		}
		block = block[1:]
	}
	return WriteUp{slices.DeleteFunc(block, func(l Line) bool { return l.Text == "" }), len(t.Outside) > 0}
}

var fraction = grid.Pattern(`\d / \d+ `)

// OnePerLine gives each step a line, where a program or a writer has put a sign between them.
func OnePerLine(text string) string {
	if strings.Contains(text, "\n") || lineTag().MatchString(text) || len(splitInlineList(parseLine(text, 1))) > 1 {
		return text
	}
	if strings.Contains(text, `\n`) {
		return strings.NewReplacer(`\r\n`, "\n", `\n`, "\n").Replace(text)
	}
	return strings.Join(splitAtSeparators(text), "\n")
}

// splitAtSeparators splits "a > b > c" or "a | b", but no running text. A separator that
// also occurs within steps must come twice: old Qualtrics writes a slash for a line's
// end, but "1 / 2" is a half.
func splitAtSeparators(text string) []string {
	for _, s := range []struct {
		sign  string
		least int
	}{{"|", 1}, {"-->", 1}, {"->", 1}, {"=>", 1}, {"→", 1}, {"⇒", 1}, {">>", 1}, {" > ", 1}, {"＞", 1}, {" » ", 1}, {" › ", 1}, {"；", 1}, {">", 2}, {";", 2}, {" / ", 2}} {
		if strings.Count(text, s.sign) >= s.least && !sentenceEnd().MatchString(text) && (s.sign != " / " || !fraction().MatchString(text)) {
			return strings.Split(text, s.sign)
		}
	}
	if !strings.ContainsAny(text, " <") && strings.Contains(text, ">") {
		return strings.Split(text, ">")
	}
	if strings.Count(text, ",") > 1 && !strings.Contains(text, ", ") && !thousands().MatchString(text) {
		return strings.Split(text, ",")
	}
	return []string{text}
}

var (
	thousands = grid.Pattern(`\d,\d{3}\b`)
	// codes matches a line of words such as 17, B, e12 and page_view.
	codes = grid.Pattern(`^(?:(?:\S*[\d_]\S*|[A-Z]{1,2}|[a-z*.#-])(?:\s+|$))+$`)
)

// sequence splits a line at its signs or, if it has only codes, at its spaces.
func sequence(text string) []string {
	if steps := splitAtSeparators(text); len(steps) > 1 || !codes().MatchString(text) || strings.Trim(text, "*.#- ") == "" {
		return steps
	}
	steps := strings.Fields(strings.TrimRight(text, "*.#- ")) // Symbols may pad the line.
	if strings.HasSuffix(text, " -2") {                       // SPMF ends each item with -1, and a sequence with -2.
		steps = slices.DeleteFunc(steps, func(step string) bool { return step == "-1" || step == "-2" })
	}
	return steps
}
