package corpus

import (
	"fmt"
	"slices"
	"strings"
)

// A textReader reads a step a line, with blank lines between ESDs. Numbering
// overrules the blank lines: an ESD starts at 1, and goes on while it counts.
type textReader struct {
	*part
	current *draft
	// number is that of the current draft's last step, or 0.
	number int
	// lists is set once a line has had a bullet or number.
	lists bool
	// unmarked holds the drafts of which no step has one.
	unmarked map[*draft]bool
}

func (in Input) readText(p *part, text string) error {
	if err := in.refuseLabels("plain text"); err != nil {
		return err
	}
	if err := checkLines(text); err != nil {
		return err
	}
	t := &textReader{part: p, unmarked: map[*draft]bool{}}
	var block []textLine
	number := 0
	for raw := range strings.Lines(text) {
		number++
		line := parseLine(raw)
		line.at = atLine(number)
		if line.heading {
			p.note(line.at, "skipped a heading")
		}
		ends := line.heading || line.text == "" && !line.marked
		if ends || line.number == 1 && len(block) > 0 && slices.ContainsFunc(lastTwo(block), countsOn) {
			var err error
			if block, err = t.flush(block, !ends); err != nil {
				return err
			}
		}
		if ends {
			continue
		}
		if block = append(block, line); len(block) > maxBlockLines {
			return fmt.Errorf("%s: the ESD that starts at %s has more steps than the limit of %d: put a blank line between ESDs",
				line.at, block[0].at, MaxStepsPerESD)
		}
	}
	if _, err := t.flush(block, false); err != nil {
		return err
	}
	return t.finish()
}

// maxBlockLines leaves room for a heading and for wrapped lines.
const maxBlockLines = 4 * MaxStepsPerESD

func lastTwo(block []textLine) []textLine { return block[max(0, len(block)-2):] }
func countsOn(line textLine) bool         { return line.number > 1 }
func isMarked(line textLine) bool         { return line.marked }

// flush reads a block. If a new list follows at once, an unmarked last line is
// its heading, and is returned as the start of the next block.
func (t *textReader) flush(block []textLine, listFollows bool) ([]textLine, error) {
	var next []textLine
	if last := len(block) - 1; listFollows && !block[last].marked && !block[last].indented {
		block, next = block[:last], []textLine{block[last]}
	}
	if len(block) == 0 {
		return next, nil
	}
	markBareNumbers(block)
	block = joinWrapped(block)
	if startsWithHeading(block) {
		t.note(block[0].at, "skipped a heading")
		block = block[1:]
	}
	if t.number == 0 || block[0].number != t.number+1 {
		t.current = &draft{}
	}
	marked := slices.ContainsFunc(block, isMarked)
	t.lists, t.unmarked[t.current] = t.lists || marked, !marked
	for _, line := range block {
		t.number = line.number
		if err := t.add(t.current, draftStep{Step: Step{Text: line.text}, at: line.at}); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// joinWrapped joins an indented line without a marker to the list item above.
func joinWrapped(block []textLine) []textLine {
	var joined []textLine
	for _, line := range block {
		if last := len(joined) - 1; last >= 0 && joined[last].marked && line.indented && !line.marked &&
			len(joined[last].text) <= maxStepBytes {
			joined[last].text = strings.TrimSpace(joined[last].text + " " + line.text)
		} else {
			joined = append(joined, line)
		}
	}
	return joined
}

// startsWithHeading is true for "Ann:" above any lines, and for any unmarked
// line above a list.
func startsWithHeading(block []textLine) bool {
	if len(block) < 2 || block[0].marked {
		return false
	}
	list := !slices.ContainsFunc(block[1:], func(line textLine) bool { return !line.marked })
	return strings.HasSuffix(block[0].text, ":") || list && (block[1].number == 1 || block[1].number == 0 && len(block) > 2)
}

// finish deals with lines that stand alone: titles among lists, or the steps
// of one double-spaced write-up.
func (t *textReader) finish() error {
	single := func(d *draft) bool { return len(d.steps) == 1 }
	if slices.ContainsFunc(t.drafts, func(d *draft) bool { return !single(d) }) {
		t.drafts = slices.DeleteFunc(t.drafts, func(d *draft) bool {
			title := single(d) && t.lists && t.unmarked[d]
			if title {
				t.note(d.steps[0].at, "skipped a heading")
			} else if single(d) {
				t.note(d.steps[0].at, "took a line on its own for an ESD; start a title with \"# \"")
			}
			return title
		})
		return nil
	}
	if !t.oneOfMany || len(t.drafts) < 2 {
		return nil
	}
	lines, whole := t.drafts, &draft{}
	t.drafts, t.steps = nil, t.steps-len(lines)
	for _, line := range lines {
		if err := t.add(whole, line.steps[0]); err != nil {
			return err
		}
	}
	return nil
}
