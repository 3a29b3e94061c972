package lines

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Turn is what one speaker said.
type Turn struct {
	Speaker, Text, Time string
	// Number is that of its first line, and Opens is set if it starts a write-up.
	Number int
	Opens  bool
}

// A Talk is a transcript or an exported chat.
type Talk struct {
	Format string
	Turns  []Turn
	// Skipped has the numbers of the lines that nobody said.
	Skipped []int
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

// named matches "Ann: words", with or without a time before or after the name.
var named = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:` + clockPattern + `\s+(?:- )?)?(?:>> ?|\*\*|\[)?` + speakerPattern + `\]?(?: ` + clockPattern + `)?` +
		`(?:\*\*)? ?(?::\*\*|：|:(?:\s+|$))(?P<text>.*)`)
})

var talkFormats = sync.OnceValue(func() []talkFormat {
	// WhatsApp for iOS puts a left-to-right mark before its own words.
	attachment := regexp.MustCompile(`(?s)^\x{200e}.*|\x{200e}?<[^<>]+>$|^\S+ \(file attached\)|^(?:This message was deleted|You deleted this message|null)\.?$`)
	return []talkFormat{
		{"a WhatsApp export", regexp.MustCompile(`^\x{200e}?(?:\[` + datePattern + `\]|` + datePattern + ` +[-–]) +` +
			`(?:(?P<speaker>[^:"“]{1,50}):(?: |$))?(?P<text>.*)`), attachment, true},
		{"TalkBank's CHAT", regexp.MustCompile(`^(?:\*(?P<speaker>\w+):\s+|%\w+:\s|@[A-Z][\w ]*(?::\s|$))(?P<text>.*)`),
			regexp.MustCompile(`\x15[^\x15]*\x15|\[[^\]]*\]|&\S+|\(\.+\)|[<>()]`), true},
		{"a chat log", regexp.MustCompile(`^(?:` + clockPattern + ` )?<[ @+]?(?P<speaker>[^\s<>]+)> (?P<text>.*)`), nil, false},
		{"a transcript", named(), nil, false},
		{"a transcript", regexp.MustCompile(`^(?:\[?` + speakerPattern + `\]?,?\s+` + clockPattern + `:?|` + clockPattern + `\s+` + speakerPattern + `)$`), nil, false},
	}
})

// Groups returns what a pattern's named groups match in a line, or nil.
func Groups(pattern *regexp.Regexp, line string) map[string]string {
	values := pattern.FindStringSubmatch(line)
	if values == nil {
		return nil
	}
	groups := map[string]string{}
	for i, name := range pattern.SubexpNames() {
		groups[name] += values[i]
	}
	return groups
}

// Transcript reads text in one of the formats of talk, or returns nil.
func Transcript(text string) *Talk {
	const sampled = 20_000
	top := text[:min(len(text), sampled)]
	for _, f := range talkFormats() {
		if sample := f.read(top); sample != nil && f.fits(sample, top) {
			return f.read(text)
		}
	}
	return nil
}

// fits tells talk from lists with names above them, forms and sections.
func (f talkFormat) fits(talk *Talk, text string) bool {
	if f.exported {
		// CHAT has more lines about its turns than turns. A log has few with a colon.
		const titleLines = 5
		return strings.HasPrefix(strings.TrimSpace(text), "@") || talk.Turns[0].Number <= 2*titleLines && len(talk.Skipped) < len(talk.Turns)+titleLines
	}
	// Most blocks of talk start with a turn. In lists, a step here and there has a colon.
	filled, blocks, spoken, inline := 0, 0, 0, 0
	all := strings.Split(text, "\n")
	for i, line := range all {
		if groups := Groups(f.start, clean(line)); clean(line) != "" {
			if filled++; groups["text"] != "" {
				inline++
			}
			if i == 0 || clean(all[i-1]) == "" {
				if blocks++; groups != nil {
					spoken++
				}
			}
		}
	}
	// A name above several lines is more likely their writer's, unless it has a time.
	const mostLines = 8
	turns := len(talk.Turns)
	return TakeTurns(talk.Turns, filled) && (2*filled <= 5*turns || (2*inline > turns || f.start != named()) && 2*spoken >= blocks && filled <= mostLines*turns)
}

// TakeTurns reports whether speakers alternate and come back, as the labels of
// sections do not. Unless each of so many lines is a turn, they must do so within
// write-ups, since the fields of a form come back above each list.
func TakeTurns(turns []Turn, lines int) bool {
	var seen []string
	returns, speakers := 0, 0
	for _, t := range turns {
		if t.Opens && lines > len(turns) {
			seen = seen[:0]
		}
		const most = 50
		if slices.Contains(seen, t.Speaker) {
			returns++
		} else if seen = append(seen, t.Speaker); len(seen) > most || otherHeading().MatchString(t.Speaker) || stepsHeading().MatchString(t.Speaker) || IsItem(t.Speaker+": ") {
			return false
		}
		speakers = max(speakers, len(seen))
	}
	return speakers > 1 && 4*returns >= len(turns)
}

// Speaker splits "Ann: words". It returns no speaker for any other text.
func Speaker(text string) (speaker, words string) {
	if groups := Groups(named(), text); groups["text"] != "" {
		return groups["speaker"], groups["text"]
	}
	return "", text
}

// read returns nil if there is no turn. A rule, a heading or a gap that is wider
// than those between most turns starts a write-up.
func (f talkFormat) read(text string) *Talk {
	talk := &Talk{Format: f.name}
	var gaps []int
	var words [][]string
	number, gap, spoken := 0, 0, false
	const heading = 1000 // as wide as no run of blank lines
	for raw := range strings.Lines(text) {
		number++
		line := clean(raw)
		switch groups := Groups(f.start, line); {
		case line == "":
			gap++
		case groups["speaker"] != "" && (f.exported || groups["text"] != "" || gap == 0 || !isConversation(line)):
			talk.Turns = append(talk.Turns, Turn{Speaker: groups["speaker"], Time: groups["time"], Number: number})
			gaps, words, gap, spoken = append(gaps, gap), append(words, []string{groups["text"]}), 0, true
		case !f.exported && (parseLine(line, 0).blank() || parseLine(line, 0).depth == 1 || isConversation(line)):
			talk.Skipped, gap, spoken = append(talk.Skipped, number), heading, false
		case groups != nil || !spoken:
			talk.Skipped, spoken = append(talk.Skipped, number), false
		case !f.exported && gap > 0 && (isID(Line{Text: line}) || isName(Line{Text: line}) && !EndsSentence(line) && gaps[len(gaps)-1] == 0):
			talk.Skipped, spoken = append(talk.Skipped, number), false
		default:
			words[len(words)-1], gap = append(words[len(words)-1], line), 0
		}
	}
	if len(gaps) == 0 {
		return nil
	}
	usual := slices.Sorted(slices.Values(gaps))[len(gaps)/2]
	for i := range talk.Turns {
		said := strings.TrimSpace(strings.Join(words[i], " "))
		if f.noise != nil {
			said = strings.Join(strings.Fields(f.noise.ReplaceAllString(said, "")), " ")
		}
		talk.Turns[i].Text, talk.Turns[i].Opens = said, i == 0 || !f.exported && gaps[i] > usual
	}
	return talk
}

// isConversation is true for a heading such as "Call 12" or "## Dialogue 3".
func isConversation(line string) bool {
	return isOneOf(countedStem(Line{Text: line}), "conversation dialogue dialog chat call session transcript interview ticket case")
}
