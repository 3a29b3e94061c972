package roles

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
)

// A change is a setting that differs from a preset's, and why it is not read, if so.
type change struct{ name, whyUnread string }

// unreadNotes name the settings that differ from the nearest preset in vain.
func (c Config) unreadNotes() (notes []string) {
	nearest := slices.MinFunc([][]change{c.changes(Default()), c.changes(Tuned()), c.changes(Slides())},
		func(a, b []change) int { return len(a) - len(b) })
	for _, changed := range nearest {
		if changed.whyUnread != "" {
			notes = append(notes, note.Unread(changed.name, changed.whyUnread))
		}
	}
	return notes
}

func (c Config) changes(from Config) (changes []change) {
	var priors, graph, heuristic string
	switch {
	case !c.learns():
		const reason = "a baseline learns nothing"
		priors, graph, heuristic = reason, reason, reason
	case c.Model != Coupled:
		const reason = "only the coupled model reads it"
		graph, heuristic = reason, reason
	case c.Links:
		heuristic = "it belongs to the heuristic, which links replaces"
	}
	add := func(name string, changed bool, whyUnread string) {
		if changed {
			changes = append(changes, change{name, whyUnread})
		}
	}
	add("keys", c.Keys != from.Keys, "")
	add("fillers", c.Fillers != from.Fillers, "")
	add("alpha", c.Alpha != from.Alpha, priors)
	add("beta", c.Beta != from.Beta, priors)
	add("stop", c.Stop != from.Stop, priors)
	add("go", c.Go != from.Go, priors)
	add("uniform", c.Uniform != from.Uniform, priors)
	add("links", c.Links != from.Links, graph)
	add("iterations", c.Iterations != from.Iterations, graph)
	add("power", c.Power != from.Power, heuristic)
	return changes
}
