package lines

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// A Line is a line of plain text, split from its bullet or number.
type Line struct {
	Text string
	// Number counts the text's lines from 1.
	Number int

	// whole is the line with its marker.
	whole string
	// marked is set for a bullet or a number, and count is that number, or 0.
	marked bool
	count  int
	// indent is the width of the space before it.
	indent  int
	heading bool
	// named is set for the line below a writer's name.
	named bool
	// wrapped is set for a line that the whole text shows to be the rest of a step.
	wrapped bool
}

func (l Line) blank() bool { return l.Text == "" && !l.marked }

func isBreak(l Line) bool { return l.blank() || l.heading }

// marker matches a bullet or a number that is set off from the text, and so
// not the start of "2 eggs", "1.5 cups", "2:00" or "-5 degrees". Its groups
// are the number and the first letter of the text, if that follows at once.
// Word saves its bullets as o, § or a character of a symbol font.
var marker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:` +
		`(?i:step)\s*(\d{1,4})\s*[.):\-–]*|[(\[#](\d{1,4})[)\].:]?|(\d{1,4})(?:\.\)|[.):]|\s+[-–]|\t)|` +
		`\(?(?:[a-zA-Z]|[ivx]{2,4})\)|(?:[a-z]|[ivx]{2,4})\.|\d{1,2}(?:\.\d{1,2})+[.)]|[-*+–—>](?:\s+\[[ xX]\])?|o\s` +
		`)(?:\s+|$)|(?:(\d{1,4})(?:\.\)|[.)\t、])|[-–])(\pL)|(?:[o§Øüv?]|[A-Z]\.|[IVX]+\.|\d{1,2}(?:\.\d{1,2})+)\t\s*|` +
		`[•·‣◦▪●○■□☐→➢✓・\x{f020}-\x{f0ff}]\s*)`)
})

// colourCode matches what a terminal's output has around coloured text.
var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*m`) })

// parseLine returns a line without text for a blank line or a rule.
func parseLine(raw string, number int) Line {
	if strings.Contains(raw, "\x1b") {
		raw = colourCode().ReplaceAllString(raw, "")
	}
	l := Line{Text: disk.CleanText(strings.ReplaceAll(raw, "\v", " ")), Number: number} // Word breaks a line with \v.
	const shortestRule = 3                                                              // as in Markdown
	if len(l.Text) >= shortestRule && strings.Trim(l.Text, "-=_* ") == "" || strings.HasPrefix(l.Text, "```") {
		return Line{}
	}
	const tabWidth = 8
	space := raw[:len(raw)-len(strings.TrimLeft(raw, " \t"))]
	l.whole, l.indent = l.Text, len(space)+(tabWidth-1)*strings.Count(space, "\t")
	if rest := strings.TrimLeft(l.Text, "#"); rest != l.Text && strings.HasPrefix(rest, " ") {
		l.heading = true
	} else if groups := marker().FindStringSubmatch(l.Text); groups != nil {
		l.Text, l.marked = groups[5]+l.Text[len(groups[0]):], true
		l.count, _ = strconv.Atoi(strings.Join(groups[1:5], "")) // A bullet has none, and gets 0.
	}
	return l
}

// IsItem reports whether a line starts with a bullet or a number.
func IsItem(line string) bool { return parseLine(line, 0).marked }

// marker returns the line's bullet or number, as it is spelled.
func (l Line) marker() string { return strings.TrimSpace(strings.TrimSuffix(l.whole, l.Text)) }

// level is equal for the items of one level of an outline.
func (l Line) level() string {
	if l.count > 0 {
		return strconv.Itoa(l.indent)
	}
	return strconv.Itoa(l.indent) + l.marker()
}

// mark takes a prefix of the whole line for its marker.
func (l *Line) mark(prefix string, count int) {
	l.Text, l.marked, l.count = strings.TrimSpace(l.whole[len(prefix):]), true, count
}

// span matches the start of "1 - 2 minutes".
var span = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+\s+[-–]\s+\d`) })

// settleMarkers decides from its neighbours what a line alone leaves open.
func settleMarkers(block []Line) {
	dashed := func(i, count int) bool {
		return i >= 0 && i < len(block) && block[i].count == count && count > 0 &&
			strings.IndexAny(block[i].whole, "-–") == len(strconv.Itoa(count))+1
	}
	major, minor := 0, 0
	for i := range block {
		l := &block[i]
		switch {
		case l.count > 0 && span().MatchString(l.whole) && !dashed(i-1, l.count-1) && !dashed(i+1, l.count+1):
			l.Text, l.marked, l.count = l.whole, false, 0
		case l.count > 0:
			major, minor = l.count, 1
		case l.indent > 0 && strings.HasPrefix(l.whole, "o "):
			l.mark("o ", 0)
		case major > 0:
			if sub := strconv.Itoa(major) + "." + strconv.Itoa(minor) + " "; strings.HasPrefix(l.whole, sub) {
				l.mark(sub, 0)
				minor++
			}
		}
	}
	for _, series := range []func(i int) string{
		func(i int) string { return strconv.Itoa(i+1) + " " },
		func(i int) string { return string(rune('A'+i)) + ". " },
		func(i int) string { return strings.Repeat("X", (i+1)/10) + romanUnits[(i+1)%10] + ". " },
		func(int) string { return "o " },
	} {
		markSeries(block, series)
	}
}

var romanUnits = [...]string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}

// markSeries takes for markers what could be text, as in "1 boil water", if
// every line of the block starts with the next one.
func markSeries(block []Line, series func(i int) string) {
	for i, l := range block {
		if len(block) < 2 || l.marked || !strings.HasPrefix(l.whole, series(i)) {
			return
		}
	}
	for i := range block {
		count, _ := strconv.Atoi(strings.TrimSpace(series(i))) // A letter has none, and gets 0.
		block[i].mark(series(i), count)
	}
}

// nextMarker returns the marker after "1.", "Step 1:" or "a)". A bullet is its own.
func nextMarker(marker string) string {
	if digits := strings.TrimFunc(marker, func(r rune) bool { return r < '0' || r > '9' }); digits != "" {
		n, _ := strconv.Atoi(digits)
		return strings.Replace(marker, digits, strconv.Itoa(n+1), 1)
	}
	if i := len(marker) - 2; i >= 0 && marker[i+1] == ')' {
		return marker[:i] + string(rune(marker[i]+1)) + ")"
	}
	return marker
}

// unrun splits a line that holds a whole list, "1. boil 2. pour" or
// "• boil • pour", at the markers that go on as its first one began.
func unrun(l Line) []Line {
	first := l.marker()
	if !l.marked || first == "1" || l.count != 1 && !slices.Contains([]string{"•", "0.", "a)", "(a)"}, first) {
		return []Line{l}
	}
	var items []Line
	for from, next := 0, nextMarker(first); ; {
		i := strings.Index(l.Text[from:], next)
		if i < 0 {
			return append(items, l)
		}
		before, after := l.Text[:from+i], l.Text[from+i+len(next):]
		if before == "" || after == "" || !strings.ContainsAny(before[len(before)-1:], " \t,;.") || after[0] >= '0' && after[0] <= '9' {
			from += i + len(next)
			continue
		}
		item := l
		item.Text = strings.TrimRight(before, " \t,;")
		items = append(items, item)
		if l.Text, from, next = strings.TrimSpace(after), 0, nextMarker(next); l.count > 0 {
			l.count++
		}
	}
}
