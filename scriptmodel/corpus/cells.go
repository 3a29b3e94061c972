package corpus

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// step reads a row's step, whose Text is empty if the row has none.
func (h header) step(r row) (draftStep, error) {
	step := draftStep{at: r.at, Step: Step{Text: r.cell(h.text), Seed: r.cell(h.seed), Gold: r.cell(h.gold)}}
	if predicate, participants := r.cell(h.predicate), r.cell(h.participants); predicate+participants != "" {
		step.segment(splitList(predicate), splitList(participants))
	}
	if step.Text == "" {
		return step, nil
	}
	if h.position != absent {
		var ok bool
		if step.position, ok = wholeNumber(r.cell(h.position)); !ok {
			return step, fmt.Errorf("the position %s in the column %s is not a whole number: correct it, or name another column with %s",
				quote(r.cell(h.position)), quote(h.cell(h.position)), positionRole().option)
		}
	}
	var err error
	step.GoldMentions, err = parseMentions(r.cell(h.mentions))
	return step, err
}

// wholeNumber also reads 3.0 and 3E+00, as a spreadsheet may write them, but
// not 3.000, which is three thousand to some.
func wholeNumber(cell string) (int, bool) {
	cell = norm.NFKC.String(cell)
	if strings.Contains(strings.ToUpper(cell), "E+") {
		x, err := strconv.ParseFloat(cell, 64)
		return int(x), err == nil && x == math.Trunc(x) && math.Abs(x) < math.MaxInt32
	}
	if i := strings.IndexAny(cell, ".,"); i >= 0 && strings.HasPrefix("00", cell[i+1:]) {
		cell = cell[:i]
	}
	n, err := strconv.Atoi(cell)
	return n, err == nil
}

// parseMentions reads "pot=vessel; water=liquid".
func parseMentions(cell string) ([]Mention, error) {
	var mentions []Mention
	for pair := range strings.SplitSeq(cell, ";") {
		if pair = strings.TrimSpace(pair); pair == "" {
			continue
		}
		head, kind, _ := strings.Cut(pair, "=")
		m := Mention{Head: strings.ToLower(strings.TrimSpace(head)), Type: strings.TrimSpace(kind)}
		if m.Head == "" || m.Type == "" || strings.Contains(kind, "=") {
			return nil, fmt.Errorf(`the mention %s is not head=type; write a cell as "pot=vessel; water=liquid"`, quote(pair))
		}
		mentions = append(mentions, m)
	}
	return mentions, nil
}
