package scriptmodel

import (
	"github.com/go-gota/gota/dataframe"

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
func (r *Result) Variants() dataframe.DataFrame { return pile.FindVariants(r.script()).Table() }

// Paths returns the commonest ways through the main events, and how ESDs end:
// kind, esds, share, names, events.
//
// The kind is "path", "other paths" or "ending". A main event is one that half of
// some variant's ESDs have, and a path has each where it first occurs.
func (r *Result) Paths() dataframe.DataFrame { return pile.FindVariants(r.script()).PathTable() }
