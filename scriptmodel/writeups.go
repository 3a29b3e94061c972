package scriptmodel

import (
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/pile"
)

// WriteUps returns a row for each ESD, followed by the input's other columns:
//
//	esd
//	variant                as in [Result.Variants], or 0 if no step has an event
//	typicality             from 0 to 1, and higher for a more usual ESD of any length
//	steps, repeats         a repeat is a step whose event the ESD has had before
//	last_event, last_name
//	why_odd                up to three things that it does and few others do
func (r *Result) WriteUps() dataframe.DataFrame { return pile.WriteUps(r.script()).Frame() }

// Variants returns a row for each way of doing the task, the commonest first:
// variant, name, esds, share, marker_names, markers. The markers are the events
// that set it apart. There is one row if the ESDs differ only in optional events.
func (r *Result) Variants() dataframe.DataFrame { return pile.VariantsOf(r.script()).Table() }

// Paths returns the commonest ways through the main events, and how ESDs end:
// kind, esds, share, names, events.
//
// The kind is "path", "other paths" or "ending". A main event is one that half of
// some variant's ESDs have, and a path has each where it first occurs.
func (r *Result) Paths() dataframe.DataFrame { return pile.VariantsOf(r.script()).PathTable() }

// WriteUps returns a row for each ESD, with the columns of [Result.WriteUps] and:
//
//	nothing_missing, missing  as in [Labelled.Missing], and the likeliest event if that is under 0.5
//	unusual                   the positions of its steps in [Labelled.Unusual]
func (l *Labelled) WriteUps() dataframe.DataFrame {
	found := l.labels.Findings()
	return pile.NewWriteUps(l.labels,
		table.Floats("nothing_missing", func(d int) float64 { return found[d].Whole }),
		table.Texts("missing", func(d int) string {
			if found[d].Whole >= 0.5 {
				return ""
			}
			return l.labels.Script.Name(found[d].Gaps[0].Event)
		}),
		table.Texts("unusual", func(d int) string {
			var positions []string
			for _, odd := range found[d].Odd {
				positions = append(positions, strconv.Itoa(l.esds()[d].Position(odd.Place)))
			}
			return strings.Join(positions, "; ")
		})).Frame()
}
