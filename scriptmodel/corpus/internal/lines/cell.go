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
// stays whole, and so does any prose among cells that are mostly paragraphs.
func Cell(text string, amongParagraphs bool) WriteUp {
	if strings.Contains(text, "<") && lineTag().MatchString(text) {
		text = html.UnescapeString(anyTag().ReplaceAllString(lineTag().ReplaceAllString(text, "\n"), ""))
	}
	text = strings.ReplaceAll(text, "_x000D_", "") // That is how a workbook spells a carriage return.
	if intro, list, ok := strings.Cut(text, ": 1"); ok && !strings.Contains(text, "\n") && len(unrun(parseLine("1"+list, 1))) > 1 && !IsProse(intro) {
		text = "1" + list
	}
	all, err := parse(text)
	if err != nil {
		return WriteUp{[]Line{{Text: text}}} // It is refused as too long.
	}
	block := slices.DeleteFunc(all, func(l Line) bool { return l.Text == "" })
	if len(block) > 1 && Most(block, isProse) && (amongParagraphs || strings.Contains(text, "\n\n")) {
		return WriteUp{[]Line{{Text: text, Number: 1}}}
	}
	settleMarkers(block)
	if block = items(block); amongParagraphs && !strings.Contains(text, "\n") && slices.ContainsFunc(block, func(l Line) bool { return IsProse(l.Text) }) {
		return WriteUp{[]Line{{Text: text, Number: 1}}}
	}
	if len(block) > 1 && !block[0].marked && block[1].marked && strings.HasSuffix(block[0].Text, ":") {
		block = block[1:]
	}
	return WriteUp{block}
}

var fraction = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d / \d+ `) })

// Unjoin gives each step a line, where a program or a writer has put a sign between them.
func Unjoin(text string) string {
	if strings.Contains(text, "\n") || lineTag().MatchString(text) || len(unrun(parseLine(text, 1))) > 1 {
		return text
	}
	for _, sign := range []string{`\r\n`, `\n`, "|", "-->", "->", "→"} {
		if strings.Contains(text, sign) && (sign[0] == '\\' || !sentenceEnd().MatchString(text)) {
			return strings.ReplaceAll(text, sign, "\n")
		}
	}
	// Old Qualtrics writes a slash for a line's end, but "1 / 2" is a half.
	for _, sign := range []string{";", " / "} {
		parts := strings.Split(text, sign)
		if len(parts) > 2 && !slices.ContainsFunc(parts, sentenceEnd().MatchString) && !fraction().MatchString(text) {
			return strings.Join(parts, "\n")
		}
	}
	return text
}
