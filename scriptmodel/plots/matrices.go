package plots

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// Precedence draws, for every two events, the probability that the row's comes
// before the column's in a write-up with both.
func Precedence(r *scriptmodel.Result) *Figure {
	if err := check("Precedence", r); err != nil {
		return failed(err)
	}
	title, labels := titled("Precedence", r), eventLabels(r)
	if len(labels) < 2 {
		return notice(title, "There is no order to show: it takes two events.")
	}
	h, df := shares(labels, numbersTo(len(labels)), math.NaN()), r.Precedence()
	after, probability, esds := table.Ints(df, "after"), df.Col("probability").Float(), table.Ints(df, "esds")
	for row, before := range table.Ints(df, "before") {
		if esds[row] == 0 {
			continue
		}
		// Only the doubtful orders get a number, so that they stand out.
		h.set(before-1, after[row]-1, probability[row], math.Abs(probability[row]-0.5) < 0.35)
	}
	h.diverging, h.columnTitle, h.meaning, h.missing = true, "event", "row before column", "never in one write-up"
	return h.fill(newFigure(title, "How likely the row's event is to come before the column's. Pale cells are pairs that come in either order."))
}

// CoAssignment draws how often the chains give steps of two events one type.
// Dark cells off the diagonal are events that the chains confuse.
func CoAssignment(r *scriptmodel.Result) *Figure {
	if err := check("CoAssignment", r); err != nil {
		return failed(err)
	}
	title, labels, df := titled("Co-assignment", r), eventLabels(r), r.CoAssignment()
	if df.Nrow() == 0 {
		return notice(title, "There is nothing to show: this result has no draws from chains.")
	}
	h := shares(labels, numbersTo(len(labels)), math.NaN())
	other, probability := table.Ints(df, "other"), df.Col("probability").Float()
	for row, event := range table.Ints(df, "event") {
		h.set(event-1, other[row]-1, probability[row], probability[row] >= notable)
	}
	h.columnTitle, h.meaning, h.missing = "event", "of draws", "no pair of steps"
	return h.fill(newFigure(title, "How often the chains give a step of each event the same type, in percent. Dark cells off the diagonal are events that they confuse."))
}

// maxParticipants is the most columns of Cast.
const maxParticipants = 24

// Cast draws which participant types take part in which events. It shows the
// 24 types that are mentioned most.
func Cast(r *scriptmodel.Result) *Figure {
	if err := check("Cast", r); err != nil {
		return failed(err)
	}
	title, df := titled("Cast", r), r.Cast()
	if df.Nrow() == 0 {
		return notice(title, "No event has a participant.")
	}
	types, events, share := table.Ints(df, "participant"), table.Ints(df, "event"), df.Col("share").Float()
	all := slices.Compact(slices.Sorted(slices.Values(types))) // the most mentioned first
	shown := slices.Clone(all[:min(len(all), maxParticipants)])

	// Sorting types by the event that mentions them most makes a diagonal.
	mentions, home := table.Ints(df, "mentions"), map[int]int{}
	for row, t := range types {
		if best, seen := home[t]; !seen || mentions[row] > mentions[best] {
			home[t] = row
		}
	}
	slices.SortStableFunc(shown, func(a, b int) int { return events[home[a]] - events[home[b]] })
	var columns []string
	for _, t := range shown {
		columns = append(columns, df.Col("participant_name").Elem(home[t]).String())
	}

	h := shares(eventLabels(r), columns, 0)
	for row, t := range types {
		if column := slices.Index(shown, t); column >= 0 {
			h.set(events[row]-1, column, share[row], share[row] >= notable)
		}
	}
	h.meaning = "of the event's steps"
	subtitle := "The percentage of each event's steps that mention a participant."
	if len(shown) < len(all) {
		subtitle += fmt.Sprintf(" These are the commonest %d of %d.", len(shown), len(all))
	}
	return h.fill(newFigure(title, subtitle))
}

// notable is the least share that is written in its cell.
const notable = 0.1

// shares returns a heat map of values from 0 to 1, with every cell at start.
func shares(rows, columns []string, start float64) heat {
	return heat{
		rows: rows, columns: columns, high: 1, format: percent,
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

// maxWriteUps is the most columns of Inversions.
const maxWriteUps = 120

// Inversions draws, for each event of each write-up, how many later events of
// the script come before it. Write-ups are sorted by their total; of more than
// 120, it shows 120 evenly spaced in that order.
func Inversions(r *scriptmodel.Result) *Figure {
	if err := check("Inversions", r); err != nil {
		return failed(err)
	}
	title, df := titled("Inversions", r), r.Inversions()
	if df.Nrow() == 0 {
		return noEvents(title)
	}
	esds, events, counts := groups(df.Col("esd").Records()), table.Ints(df, "event"), table.Ints(df, "inversions")
	total := func(esd group) (sum int) {
		for _, row := range esd.rows {
			sum += counts[row]
		}
		return sum
	}
	slices.SortStableFunc(esds, func(a, b group) int { return total(b) - total(a) })
	shown := evenly(esds, maxWriteUps)

	h := heat{rows: eventLabels(r), high: float64(max(slices.Max(counts), 1)), format: count, whole: true, meaning: "inversions", absentIsBlank: true}
	h.values, h.texts = matrix(len(h.rows), len(shown), math.NaN()), matrix(len(h.rows), len(shown), "")
	for column, esd := range shown {
		h.columns = append(h.columns, esd.name)
		for _, row := range esd.rows {
			h.values[events[row]-1][column] = float64(counts[row])
			if counts[row] > 0 {
				h.texts[events[row]-1][column] = strconv.Itoa(counts[row])
			}
		}
	}
	h.columnTitle = "write-up, the most reordered first"
	if len(shown) < len(esds) {
		h.columnTitle += fmt.Sprintf(" (%d of %d)", len(shown), len(esds))
	}
	if len(shown) > 45 {
		h.columns = make([]string, len(shown)) // no room for ids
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
