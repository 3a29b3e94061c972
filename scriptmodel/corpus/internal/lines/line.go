package lines

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A Line is a line of plain text, split from its bullet or number.
type Line struct {
	Text string
	// Number counts the text's lines from 1.
	Number int

	// whole is the line with its marker.
	whole string
	// count is its number, or 0, and indent the width of the space before it.
	count, indent int
	// depth counts the # before a heading of Markdown.
	depth uint8
	// marked is set for a bullet or a number, named for the line below a writer's
	// name, and wrapped for one that the whole text shows to be the rest of a step.
	marked, heading, named, wrapped bool
}

func (l Line) blank() bool { return l.Text == "" && !l.marked }

func isBreak(l Line) bool { return l.blank() || l.heading }

// marker matches a bullet or a number that is set off from the text, and so
// not the start of "2 eggs", "1.5 cups", "2:00" or "-5 degrees". Its groups
// are the number and the first letter of the text, if that follows at once.
// Word saves its bullets as o, § or a character of a symbol font.
var marker = grid.Pattern(`^(?:(?:` +
	`(?i:step|schritt|étape|paso|passo|stap|шаг)\s*(\d{1,4})\s*[.):\-–]*|[(\[#](\d{1,4})[)\].:]?|(\d{1,4})(?:\.\)|[.):]|\s+[-–]|\t)|` +
	`\(?(?:[a-zA-Z]|[ivx]{2,4})\)|(?:[a-z]|[ivx]{2,4})\.|\d{1,2}(?:\.\d{1,2})+[.)]|[-*+–—>](?:\s+\[[ xX]\])?|o\s` +
	`)(?:\s+|$)|(?:(\d{1,4})(?:\.\)|[.)\t、])|[-–])(\pL)|(?:[o§Øüv?]|[A-Z]\.|[IVX]+\.|\d{1,2}(?:\.\d{1,2})+)\t\s*|` +
	`[a-zA-Zａ-ｚＡ-Ｚア-ン][．、）]\s*|[❶-❿㈠-㈩•·‣◦▪●○■□☐→➢✓・\x{f020}-\x{f0ff}]\s*)`)

const hanNumber = `([0-9０-９]{1,3}|[一二三四五六七八九十]{1,3})`

// hanPattern matches how Chinese and Japanese number a step: 第一步：, 手順1, 一、, （１） or ①.
var hanPattern = grid.Pattern(`(?:第` + hanNumber + `(?:步骤|步驟|步|ステップ)|(?:步骤|步驟|手順|ステップ|工程|その)\s*` + hanNumber + `|([①-⑳]))[、，：:．.,）)\s]*|` +
	`(?i:step) ?` + hanNumber + `：|[（【]` + hanNumber + `[）】]|\(([一二三四五六七八九十]{1,3})\)|` + hanNumber + `[、．）]|([０-９]{1,3}|[一二三四五六七八九十]{1,3})[.:：)]`)

// hanMarker returns such a marker at the start of text, and its number or 0.
func hanMarker(text string) (prefix string, count int) {
	const longest = 30
	start := text[:min(len(text), longest)]
	if len(start) == utf8.RuneCountInString(start) {
		return "", 0
	}
	groups := hanPattern().FindStringSubmatch(start)
	if groups == nil || !strings.HasPrefix(text, groups[0]) {
		return "", 0
	}
	number := norm.NFKC.String(strings.Join(groups[1:], ""))
	if count, err := strconv.Atoi(number); err == nil {
		return groups[0], count
	}
	digit := func(han string) int { return slices.Index(strings.Split("一二三四五六七八九", ""), han) + 1 }
	if tens, units, ok := strings.Cut(number, "十"); ok {
		return groups[0], 10*max(1, digit(tens)) + digit(units)
	}
	return groups[0], digit(number)
}

// colourCode matches what a terminal's output has around coloured text.
var colourCode = grid.Pattern(`\x1b\[[0-9;]*m`)

// clean also drops colour codes, and the \v with which Word breaks a line.
func clean(raw string) string {
	if strings.Contains(raw, "\x1b") {
		raw = colourCode().ReplaceAllString(raw, "")
	}
	return disk.CleanText(strings.ReplaceAll(raw, "\v", " "))
}

// parseLine returns a line without text for a blank line or a rule.
func parseLine(raw string, number int) Line {
	l := Line{Text: clean(raw), Number: number}
	const shortestRule = 3 // as in Markdown
	if len(l.Text) >= shortestRule && strings.Trim(l.Text, "-=_* ") == "" || strings.HasPrefix(l.Text, "```") {
		return Line{}
	}
	const tabWidth = 8
	space := raw[:len(raw)-len(strings.TrimLeft(raw, " \t"))]
	l.whole, l.indent = l.Text, len(space)+(tabWidth-1)*strings.Count(space, "\t")
	if rest := strings.TrimLeft(l.Text, "#"); rest != l.Text && strings.HasPrefix(rest, " ") {
		l.Text, l.heading, l.depth = strings.TrimSpace(rest), true, uint8(min(len(l.Text)-len(rest), math.MaxUint8))
	} else if prefix, count := hanMarker(l.Text); count > 0 {
		l.mark(prefix, count)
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
var span = grid.Pattern(`^\d+\s+[-–]\s+\d`)

// resolveMarkers uses the neighbouring lines to tell markers from text, as in "1 - 2 minutes".
func resolveMarkers(block []Line) {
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
		case strings.HasPrefix(l.whole, "A. ") && strings.Contains(l.whole, " B. "):
			l.mark("A.", 0)
		case major > 0:
			if sub := strconv.Itoa(major) + "." + strconv.Itoa(minor) + " "; strings.HasPrefix(l.whole, sub) {
				l.mark(sub, 0)
				minor++
			}
		}
	}
	roman := func(i int) string { return strings.Repeat("X", (i+1)/10) + romanUnits[(i+1)%10] + "." }
	for _, series := range []func(i int) string{
		func(i int) string { return strconv.Itoa(i + 1) },
		func(i int) string { return string(rune('A'+i)) + "." },
		roman,
		func(int) string { return "o" },
	} {
		markSeries(block, series)
	}
	countLetters(block)
}

var romanUnits = [...]string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}

// markSeries finds markers that could also be text, as the 1 of "1 boil water" could. They
// count only if every line starts with the next of the series, or with its first again.
func markSeries(block []Line, series func(i int) string) {
	var places []int
	for i, l := range block {
		switch {
		case len(block) < 2 || l.marked:
			return
		case i > 0 && strings.HasPrefix(l.whole, series(places[i-1]+1)+" "):
			places = append(places, places[i-1]+1)
		case strings.HasPrefix(l.whole, series(0)+" ") && (i == 0 || places[i-1] > 0):
			places = append(places, 0)
		default:
			return
		}
	}
	for i, place := range places {
		count, _ := strconv.Atoi(series(place)) // A letter has none, and gets 0.
		block[i].mark(series(place), count)
	}
}

// countLetters numbers the items of a list that is marked a, b, c or i, ii, iii at its
// top level, so that a write-up starts where the letters start again.
func countLetters(block []Line) {
	first := slices.IndexFunc(block, isMarked)
	if first < 0 || !slices.Contains([]string{"a", "i"}, strings.ToLower(strings.Trim(block[first].marker(), "()."))) {
		return
	}
	marker, indent, count := block[first].marker(), block[first].indent, 0
	for i, l := range block {
		if l.marked && l.count == 0 && l.indent == indent {
			if count++; l.marker() == marker {
				count = 1
			}
			block[i].count = count
		}
	}
}
