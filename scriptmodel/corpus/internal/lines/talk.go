package lines

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A turn is what one speaker said.
type turn struct {
	speaker, time string
	words         []string
	// number is that of its first line, and gap counts the blank lines above it.
	number, gap int
	// opens is set if it starts a write-up.
	opens bool
}

// A talkFormat says how a turn starts. Its words may go on over the lines below.
type talkFormat struct {
	name string
	// start has the groups speaker and text, and may have time. A line that
	// matches it without a speaker is the program's own.
	start *regexp.Regexp
	// noise matches what is in a turn without having been said.
	noise *regexp.Regexp
	// exported is set if a program writes the format, with one write-up in a file.
	exported bool
}

const (
	speakerPattern = `(?P<speaker>[\pL#][\pL\pN.'’_#-]*(?: [\pL\pN.'’_#()-]+){0,3})`
	clockPattern   = `[(\[]?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?[)\]]?`
	datePattern    = `(?P<time>\d{1,4}[./-]\d\d?[./-]\d{1,4}[.,; ]*\s(?:\pL+ ?)?\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\pZ?[AaPp]\.?\pZ?[Mm]\.?)?)`
)

// speakerLine matches "Ann: words", with or without a time before or after the name.
var speakerLine = grid.Pattern(`(?s)^(?:` + clockPattern + `\s+(?:- )?)?(?:>> ?|\*\*|\[)?` + speakerPattern + `\]?(?: ` + clockPattern + `)?` +
	`(?:\*\*)? ?(?::\*\*|：|:(?:\s+|$))(?P<text>.*)`)

var talkFormats = sync.OnceValue(func() []talkFormat {
	// WhatsApp for iOS puts a left-to-right mark before its own words.
	attachment := regexp.MustCompile(`(?s)^\x{200e}.*|\x{200e}?<[^<>]+>$|^\S+ \(file attached\)|^(?:This message was deleted|You deleted this message|null)\.?$`)
	return []talkFormat{
		{"a WhatsApp export", regexp.MustCompile(`^\x{200e}?(?:\[` + datePattern + `\]|` + datePattern + ` +[-–]) +` +
			`(?:(?P<speaker>[^:"“]{1,50}):(?: |$))?(?P<text>.*)`), attachment, true},
		{"TalkBank's CHAT", regexp.MustCompile(`^(?:\*(?P<speaker>\w+):\s+|%\w+:\s|@[A-Z][\w ]*(?::\s|$))(?P<text>.*)`),
			regexp.MustCompile(`\x15[^\x15]*\x15|\[[^\]]*\]|&\S+|\(\.+\)|[<>()]`), true},
		{"a chat log", regexp.MustCompile(`^(?:` + clockPattern + ` )?<[ @+]?(?P<speaker>[^\s<>]+)> (?P<text>.*)`), nil, false},
		{"a transcript", speakerLine(), nil, false},
		{"a transcript", regexp.MustCompile(`^(?:\[?` + speakerPattern + `\]?,?\s+` + clockPattern + `:?|` + clockPattern + `\s+` + speakerPattern + `)$`), nil, false},
	}
})

// groups returns what a pattern's named groups match in a line, or nil.
func groups(pattern *regexp.Regexp, line string) map[string]string {
	values := pattern.FindStringSubmatch(line)
	if values == nil {
		return nil
	}
	found := map[string]string{}
	for i, name := range pattern.SubexpNames() {
		found[name] += values[i]
	}
	return found
}

// Transcript reads text in one of the formats of talk, or returns nil. at gives the place of a line.
func Transcript(text string, at func(int) grid.Place) *grid.Table {
	const sampled = 20_000
	i := slices.IndexFunc(talkFormats(), func(f talkFormat) bool { return f.fits(text[:min(len(text), sampled)]) })
	if i < 0 {
		return nil
	}
	f := talkFormats()[i]
	t := &grid.Table{Format: f.name, Ordered: true}
	turns, skipped := f.read(text)
	for _, number := range skipped {
		t.Note(at(number), "skipped a line that no speaker said")
	}
	for _, turn := range turns {
		if turn.opens {
			t.Open(at(turn.number))
		}
		said := strings.Join(turn.words, " ")
		if f.noise != nil {
			said = strings.Join(strings.Fields(f.noise.ReplaceAllString(strings.TrimSpace(said), "")), " ")
		}
		if t.Say(at(turn.number), turn.speaker, said, grid.Step); turn.time != "" {
			t.Put("time", turn.time)
		}
	}
	return t
}

// fits tells talk from lists with names above them, forms and sections.
func (f talkFormat) fits(text string) bool {
	turns, skipped := f.read(text)
	if len(turns) == 0 {
		return false
	}
	if f.exported {
		// CHAT has more lines about its turns than turns. A log has few with a colon.
		const titleLines = 5
		return strings.HasPrefix(strings.TrimSpace(text), "@") || turns[0].number <= 2*titleLines && len(skipped) < len(turns)+titleLines
	}
	// Most blocks of talk start with a turn. In lists, a step here and there has a colon.
	blocks := split(parse(text), Line.blank)
	spoken := grid.Count(blocks, func(block []Line) bool { return f.start.MatchString(block[0].whole) })
	filled, inline := len(slices.Concat(blocks...)), grid.Count(turns, func(t turn) bool { return t.words[0] != "" })
	// A name above several lines is more likely their writer's, unless it has a time.
	const mostLines = 8
	n := len(turns)
	return alternate(turns, filled) && (2*filled <= 5*n || (2*inline > n || f.start != speakerLine()) && 2*spoken >= len(blocks) && filled <= mostLines*n)
}

// alternate reports whether speakers take turns and come back, as the labels of
// sections do not. Unless each of so many lines is a turn, they must do so within
// write-ups, since the fields of a form come back above each list.
func alternate(turns []turn, lines int) bool {
	var seen []string
	returns, speakers := 0, 0
	for _, t := range turns {
		if t.opens && lines > len(turns) {
			seen = seen[:0]
		}
		const most = 50
		if slices.Contains(seen, t.speaker) {
			returns++
		} else if seen = append(seen, t.speaker); len(seen) > most || otherHeading().MatchString(t.speaker) || stepsHeading().MatchString(t.speaker) || IsItem(t.speaker+": ") {
			return false
		}
		speakers = max(speakers, len(seen))
	}
	return speakers > 1 && (4*returns >= len(turns) || returns > 0 && lines == len(turns) && !slices.ContainsFunc(turns[1:], func(t turn) bool { return t.opens }))
}

// SplitSpeakers takes "Ann: " from the steps of a table, if most have a speaker and
// these take turns. A step without one goes on from the step above.
func SplitSpeakers(t *grid.Table) {
	if t.Speaker != nil || t.Text == nil {
		return
	}
	const sampled = 200
	var turns []turn
	top, opens := t.Text.Cells[:min(len(t.Text.Cells), sampled)], func(row int) bool { return row == 0 || t.Owners[row] != t.Owners[row-1] }
	for row, text := range top {
		if found := groups(speakerLine(), text); found["text"] != "" {
			turns = append(turns, turn{speaker: found["speaker"], opens: opens(row)})
		}
	}
	if 2*len(turns) <= len(top) || !alternate(turns, len(top)) {
		return
	}
	t.Speaker = t.Column("speaker", "", "")
	t.Speaker.Cells = make([]string, len(t.Text.Cells))
	for row, text := range t.Text.Cells {
		if found := groups(speakerLine(), text); found["text"] != "" {
			t.Speaker.Cells[row], t.Text.Cells[row] = found["speaker"], found["text"]
		} else if !opens(row) {
			t.Speaker.Cells[row] = t.Speaker.Cells[row-1]
		}
	}
}

// read also returns the numbers of the lines that nobody said. A rule, a heading or a
// gap that is wider than those between most turns starts a write-up.
func (f talkFormat) read(text string) (turns []turn, skipped []int) {
	var gaps []int
	number, gap, spoken := 0, 0, false
	const heading = 1000 // as wide as no run of blank lines
	for raw := range strings.Lines(text) {
		number++
		line, last := clean(raw), len(turns)-1
		switch found := groups(f.start, line); {
		case line == "":
			gap++
		case found["speaker"] != "" && (f.exported || found["text"] != "" || gap == 0 || !isConversation(line)):
			turns = append(turns, turn{speaker: found["speaker"], time: found["time"], words: []string{found["text"]}, number: number, gap: gap})
			gaps, gap, spoken = append(gaps, gap), 0, true
		case !f.exported && (parseLine(line, 0).blank() || parseLine(line, 0).depth == 1 || isConversation(line)):
			skipped, gap, spoken = append(skipped, number), heading, false
		case found != nil || !spoken,
			!f.exported && gap > 0 && (isID(Line{Text: line}) || isName(Line{Text: line}) && !EndsSentence(line) && turns[last].gap == 0):
			skipped, spoken = append(skipped, number), false
		default:
			turns[last].words, gap = append(turns[last].words, line), 0
		}
	}
	slices.Sort(gaps)
	for i, t := range turns {
		turns[i].opens = i == 0 || !f.exported && t.gap > gaps[len(gaps)/2]
	}
	return turns, skipped
}

// isConversation is true for a heading such as "Call 12" or "## Dialogue 3".
func isConversation(line string) bool {
	return grid.Among(numberedLabelStem(Line{Text: line}), "conversation dialogue dialog chat call session transcript interview ticket case")
}
