package plots

import (
	"fmt"

	"gonum.org/v1/plot/vg"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// maxEvents is the most that a figure with a row for each event draws.
const maxEvents = 500

// check returns the reason why a function cannot draw a result, or nil.
func check(function string, r *scriptmodel.Result) error {
	if r == nil {
		return noResult(function).err
	}
	if events := len(fitting.ScriptOf(r).Events); events > maxEvents {
		return fmt.Errorf("plots.%s: the result has %d events, and at most %d can be drawn", function, events, maxEvents)
	}
	return nil
}

func noResult(function string) *Figure { return failedf("%s: the result is nil", function) }

// notice is the figure of a result that has nothing to show, and says why.
// It is no error, so that a report can ask for every figure of any result.
func notice(title, reason string) *Figure {
	return newFigure(title, reason).arranging(func(room vg.Length) diagram {
		return diagram{min(room, minWidth), 12, func(*pen) {}}
	})
}

func noEvents(title string) *Figure { return notice(title, "No step has an event.") }

// titled adds the name of the result's corpus to a title.
func titled(title string, r *scriptmodel.Result) string {
	if name := oneLine(fitting.ScriptOf(r).Text.Corpus.Name); name != "" {
		return title + ": " + name
	}
	return title
}

// credited adds a line to a subtitle that says where the result's data is from.
func credited(subtitle string, r *scriptmodel.Result) string {
	if origin := oneLine(fitting.ScriptOf(r).Text.Corpus.Origin); origin != "" {
		return subtitle + "\nData: " + origin
	}
	return subtitle
}

// eventLabels starts at event 1.
func eventLabels(r *scriptmodel.Result) []string {
	return labelsOf(fitting.ScriptOf(r), fitting.ScriptOf(r).Commonest(maxEvents))
}

func labelsOf(s *script.Script, events []int) (labels []string) {
	for _, e := range events {
		labels = append(labels, script.EventLabel(e, s.Name(e)))
	}
	return labels
}

// commonestEvents returns as many as a matrix has room for, and a sentence if that is not all.
func commonestEvents(s *script.Script) (events []int, cut string) {
	const mostRows = 80
	if events = s.Commonest(mostRows); len(events) < len(s.Events) {
		cut = fmt.Sprintf(" It has the commonest %d of %d events.", len(events), len(s.Events))
	}
	return events, cut
}

func count(n float64) string { return fmt.Sprintf("%.0f", n) }
