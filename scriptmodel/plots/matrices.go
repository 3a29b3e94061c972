package plots

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Precedence draws, for every two events, the probability that the row's comes
// before the column's in a write-up with both.
func Precedence(r *scriptmodel.Result) *Figure {
	if r == nil {
		return noResult("Precedence")
	}
	title, s := titled("Precedence", r), fitting.ScriptOf(r)
	events, cut := commonestEvents(s)
	if len(events) < 2 {
		return notice(title, "There is no order to show: it takes two events.")
	}
	h := pairShares(s, events, func(a, b int) float64 {
		if a == b || s.Together(a, b) == 0 {
			return math.NaN()
		}
		return s.Precedes(a, b)
	})
	// Only the doubtful orders get a number, so that they stand out.
	h.number = percentIf(func(p float64) bool { return math.Abs(p-0.5) < 0.35 })
	h.diverging, h.meaning, h.missing = true, "row before column", "never in one write-up"
	return h.fill(newFigure(title, "How likely the row's event is to come before the column's. Pale cells are pairs that come in either order."+cut))
}

// CoAssignment draws how often the chains give steps of two events one type.
// Dark cells off the diagonal are events that the chains confuse.
func CoAssignment(r *scriptmodel.Result) *Figure {
	if err := check("CoAssignment", r); err != nil {
		return failed(err)
	}
	title, s := titled("Co-assignment", r), fitting.ScriptOf(r)
	if len(s.CoAssignment) == 0 {
		return notice(title, "There is nothing to show: this result has no draws from chains.")
	}
	h := pairShares(s, s.Commonest(maxEvents), func(a, b int) float64 { return s.CoAssignment[a-1][b-1] })
	h.meaning, h.missing = "of draws", "no pair of steps"
	return h.fill(newFigure(title, "How often the chains give a step of each event the same type, in percent. Dark cells off the diagonal are events that they confuse."))
}

// maxParticipants is the most columns of Cast.
const maxParticipants = 24

// Cast draws which participant types take part in which events. It shows the
// 24 types that are mentioned most.
func Cast(r *scriptmodel.Result) *Figure {
	if r == nil {
		return noResult("Cast")
	}
	title, s := titled("Cast", r), fitting.ScriptOf(r)
	// Sorting types by the event that mentions them most makes a diagonal.
	home, most, nouns := map[int]int{}, map[int]script.Part{}, map[int][]string{}
	share := map[[2]int]float64{}
	for e, event := range s.Events {
		for _, part := range event.Cast {
			p := part.Participant
			if share[[2]int{e + 1, p}] = part.Share; part.Mentions > most[p].Mentions {
				home[p], most[p] = e, part
			}
			if part.Share >= notable {
				nouns[p] = append(nouns[p], part.Name)
			}
		}
	}
	if len(home) == 0 {
		return notice(title, "No event has a participant.")
	}
	all := slices.Sorted(maps.Keys(home)) // the most mentioned first
	shown := slices.Clone(all[:min(len(all), maxParticipants)])
	slices.SortStableFunc(shown, func(a, b int) int { return home[a] - home[b] })
	var columns []string
	for _, p := range shown {
		columns = append(columns, distinctNouns(append([]string{most[p].Name}, nouns[p]...)))
	}

	events, cut := commonestEvents(s)
	h := shares(labelsOf(s, events), columns, func(row, column int) float64 { return share[[2]int{events[row], shown[column]}] })
	h.meaning = "of the event's steps"
	subtitle := "The percentage of each event's steps that mention a participant, by any of its nouns."
	if len(shown) < len(all) {
		subtitle += fmt.Sprintf(" These are the commonest %d of %d.", len(shown), len(all))
	}
	return h.fill(newFigure(title, subtitle+cut))
}

// distinctNouns names a participant type by the nouns that stand for it in a
// figure, since its commonest in the whole corpus may be none of them.
func distinctNouns(nouns []string) string { return strings.Join(numeric.Distinct(nouns), ", ") }

// notable is the least share that is written in its cell.
const notable = 0.1

// shares returns a heat map of values from 0 to 1.
func shares(rows, columns []string, share func(row, column int) float64) heat {
	return heat{
		rows: rows, columns: columns, high: 1, format: table.Percent, number: percentIf(func(p float64) bool { return p >= notable }),
		cells: matrix(len(rows), len(columns), func(i, j int) estimate { return exactly(share(i, j)) }),
	}
}

// pairShares has the events both as rows and, by their numbers, as columns.
func pairShares(s *script.Script, events []int, share func(a, b int) float64) heat {
	var numbers []string
	for _, e := range events {
		numbers = append(numbers, strconv.Itoa(e))
	}
	h := shares(labelsOf(s, events), numbers, func(i, j int) float64 { return share(events[i], events[j]) })
	h.columnTitle = "event"
	return h
}

func percentIf(written func(share float64) bool) func(float64) string {
	return func(share float64) string {
		if !written(share) {
			return ""
		}
		return count(100 * share)
	}
}

// counts returns a heat map of whole numbers, in which a 0 is not written.
func counts(rows, columns []string, n func(row, column int) float64) heat {
	h := heat{rows: rows, columns: columns, high: 1, format: count, whole: true, number: func(n float64) string { return strings.TrimPrefix(count(n), "0") }}
	h.cells = matrix(len(rows), len(columns), func(i, j int) estimate {
		if n(i, j) > h.high {
			h.high = n(i, j)
		}
		return exactly(n(i, j))
	})
	return h
}

// maxWriteUps is the most columns of Inversions, and maxNamed the most that have room for their ids.
const maxWriteUps, maxNamed = 120, 45

// Inversions draws, for each event of each write-up, how many later events of
// the script come before it. Write-ups are sorted by their total; of more than
// 120, it shows 120 evenly spaced in that order.
func Inversions(r *scriptmodel.Result) *Figure {
	if err := check("Inversions", r); err != nil {
		return failed(err)
	}
	type column struct {
		id      string
		byEvent map[int]float64
		total   int
	}
	var esds []column
	for _, w := range writeUps(r) {
		c := column{id: w.ID, byEvent: map[int]float64{}}
		for _, inversion := range script.Inversions(w.events) {
			c.byEvent[inversion.Event], c.total = float64(inversion.Count), c.total+inversion.Count
		}
		if len(c.byEvent) > 0 {
			esds = append(esds, c)
		}
	}
	title := titled("Inversions", r)
	if len(esds) == 0 {
		return noEvents(title)
	}
	slices.SortStableFunc(esds, func(a, b column) int { return b.total - a.total })
	shown := numeric.EvenlySpaced(esds, maxWriteUps)
	ids := make([]string, len(shown))
	for i := 0; i < len(shown) && len(shown) <= maxNamed; i++ {
		ids[i] = shown[i].id
	}
	h := counts(eventLabels(r), ids, func(row, column int) float64 {
		if n, has := shown[column].byEvent[row+1]; has {
			return n
		}
		return math.NaN()
	})
	h.meaning, h.absentIsBlank = "inversions", true
	h.columnTitle = "write-up, the most reordered first"
	if len(shown) < len(esds) {
		h.columnTitle += fmt.Sprintf(" (%d of %d)", len(shown), len(esds))
	}
	return h.fill(newFigure(title, "How many later events of the script a write-up puts before each event. A cell is blank if the write-up lacks the event."))
}
