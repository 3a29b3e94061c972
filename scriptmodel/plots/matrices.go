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
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Precedence draws, for every two events, the probability that the row's comes
// before the column's in a write-up with both.
func Precedence(r *scriptmodel.Result) *Figure {
	if r == nil {
		return noResult("Precedence")
	}
	title, s := titled("Precedence", r), script.Of(r)
	events, labels, cut := commonestEvents(s)
	if len(events) < 2 {
		return notice(title, "There is no order to show: it takes two events.")
	}
	h := shares(labels, make([]string, len(events)), math.NaN())
	for i, a := range events {
		h.columns[i] = strconv.Itoa(a)
		for j, b := range events {
			if a != b && s.Together(a, b) > 0 {
				// Only the doubtful orders get a number, so that they stand out.
				p := s.Precedes(a, b)
				h.set(i, j, p, math.Abs(p-0.5) < doubtful)
			}
		}
	}
	h.diverging, h.columnTitle, h.meaning, h.missing = true, "event", "row before column", "never in one write-up"
	return h.fill(newFigure(title, "How likely the row's event is to come before the column's. Pale cells are pairs that come in either order."+cut))
}

// doubtful is how near to even a probability of order is written in its cell.
const doubtful = 0.35

// CoAssignment draws how often the chains give steps of two events one type.
// Dark cells off the diagonal are events that the chains confuse.
func CoAssignment(r *scriptmodel.Result) *Figure {
	if err := check("CoAssignment", r); err != nil {
		return failed(err)
	}
	title, labels, together := titled("Co-assignment", r), eventLabels(r), script.Of(r).CoAssignment
	if len(together) == 0 {
		return notice(title, "There is nothing to show: this result has no draws from chains.")
	}
	h := shares(labels, numbersTo(len(labels)), math.NaN())
	for a, row := range together {
		for b, share := range row {
			h.set(a, b, share, share >= notable)
		}
	}
	h.columnTitle, h.meaning, h.missing = "event", "of draws", "no pair of steps"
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
	title, s := titled("Cast", r), script.Of(r)
	// Sorting types by the event that mentions them most makes a diagonal.
	home, most, nouns := map[int]int{}, map[int]script.Part{}, map[int][]string{}
	for e, event := range s.Events {
		for _, part := range event.Cast {
			p := part.Participant
			if part.Mentions > most[p].Mentions {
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

	events, labels, cut := commonestEvents(s)
	h := shares(labels, columns, 0)
	for row, e := range events {
		for _, part := range s.Events[e-1].Cast {
			if column := slices.Index(shown, part.Participant); column >= 0 {
				h.set(row, column, part.Share, part.Share >= notable)
			}
		}
	}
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

// shares returns a heat map of values from 0 to 1, with every cell at start.
func shares(rows, columns []string, start float64) heat {
	return heat{
		rows: rows, columns: columns, high: 1, format: table.Percent,
		values: matrix(len(rows), len(columns), start), texts: matrix(len(rows), len(columns), ""),
	}
}

func (h heat) set(row, column int, share float64, written bool) {
	h.values[row][column] = share
	if written {
		h.texts[row][column] = fmt.Sprintf("%.0f", 100*share)
	}
}

func numbersTo(n int) []string {
	numbers := make([]string, n)
	for i := range numbers {
		numbers[i] = strconv.Itoa(i + 1)
	}
	return numbers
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
		id     string
		counts []script.Inversion
		total  int
	}
	var esds []column
	most := 1
	for _, w := range writeUps(r) {
		c := column{id: w.ID, counts: script.Inversions(w.events)}
		for _, inversion := range c.counts {
			c.total, most = c.total+inversion.Count, max(most, inversion.Count)
		}
		if len(c.counts) > 0 {
			esds = append(esds, c)
		}
	}
	title := titled("Inversions", r)
	if len(esds) == 0 {
		return noEvents(title)
	}
	slices.SortStableFunc(esds, func(a, b column) int { return b.total - a.total })
	shown := evenly(esds, maxWriteUps)

	h := heat{rows: eventLabels(r), high: float64(most), format: count, whole: true, meaning: "inversions", absentIsBlank: true}
	h.values, h.texts = matrix(len(h.rows), len(shown), math.NaN()), matrix(len(h.rows), len(shown), "")
	for i, esd := range shown {
		h.columns = append(h.columns, esd.id)
		for _, inversion := range esd.counts {
			h.values[inversion.Event-1][i] = float64(inversion.Count)
			if inversion.Count > 0 {
				h.texts[inversion.Event-1][i] = strconv.Itoa(inversion.Count)
			}
		}
	}
	h.columnTitle = "write-up, the most reordered first"
	if len(shown) < len(esds) {
		h.columnTitle += fmt.Sprintf(" (%d of %d)", len(shown), len(esds))
	}
	if len(shown) > maxNamed {
		h.columns = make([]string, len(shown))
	}
	return h.fill(newFigure(title, "How many later events of the script a write-up puts before each event. A cell is blank if the write-up lacks the event."))
}

// evenly returns at most so many items, evenly spaced from the first to the last.
func evenly[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	picked := make([]T, most)
	for i := range picked {
		picked[i] = items[i*(len(items)-1)/(most-1)]
	}
	return picked
}
