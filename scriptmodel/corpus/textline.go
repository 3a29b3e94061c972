package corpus

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A textLine is a line of plain text, split from its bullet or number.
type textLine struct {
	text string
	at   place
	// marked is set for a bullet or a number, and number counts from 1.
	marked   bool
	number   int
	indented bool
	// heading is set for a Markdown heading or a comment.
	heading bool
}

// marker matches a bullet or a number that is set off from the text, and so
// not the start of "2 eggs", "1.5 cups", "2:00" or "-5 degrees". Its groups
// are the number and the first letter of the text, if that follows at once.
var marker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:(?:` +
		`step\s*(\d{1,4})\s*[.):\-–]*|[(\[#](\d{1,4})[)\].:]?|(\d{1,4})(?:\.\)|[.):]|\s+[-–]|\t)|\(?[a-z]\)|[-*+–—>](?:\s+\[[ x]\])?` +
		`)(?:\s+|$)|(?:(\d{1,4})(?:\.\)|[.)\t])|[-–])(\pL)|[•·‣◦▪●○■□☐→\x{f0b7}]\s*)`)
})

// colourCode matches what a terminal's output has around coloured text.
var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*m`) })

// parseLine returns a line without text for a blank line or a rule.
func parseLine(raw string) textLine {
	if strings.Contains(raw, "\x1b") {
		raw = colourCode().ReplaceAllString(raw, "")
	}
	line := textLine{text: clean(raw), indented: strings.HasPrefix(raw, " ") || strings.HasPrefix(raw, "\t")}
	if len(line.text) >= 3 && strings.Trim(line.text, "-=_* ") == "" || strings.HasPrefix(line.text, "```") {
		return textLine{}
	}
	if rest := strings.TrimLeft(line.text, "#"); rest != line.text && strings.HasPrefix(rest, " ") {
		line.heading = true
		return line
	}
	if groups := marker().FindStringSubmatch(line.text); groups != nil {
		line.text, line.marked = groups[5]+line.text[len(groups[0]):], true
		line.number, _ = strconv.Atoi(strings.Join(groups[1:5], "")) // A bullet has none, and gets 0.
	}
	return line
}

// markBareNumbers takes "1 boil water" for numbered, if all the block's lines
// count up from 1 in that way.
func markBareNumbers(block []textLine) {
	for i, line := range block {
		if len(block) < 2 || line.marked || !strings.HasPrefix(line.text, strconv.Itoa(i+1)+" ") {
			return
		}
	}
	for i := range block {
		_, text, _ := strings.Cut(block[i].text, " ")
		block[i].text, block[i].marked, block[i].number = strings.TrimSpace(text), true, i+1
	}
}
