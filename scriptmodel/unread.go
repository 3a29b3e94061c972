package scriptmodel

import (
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
)

// Reads reports whether the model that these settings choose reads the named
// one. A fit's notes name each setting that was changed and is not read.
func (c Config) Reads(name string) bool { return c.whyUnread(name) == "" }

// whyUnread is empty for a setting that is read.
func (c Config) whyUnread(name string) string {
	for _, rule := range []struct {
		applies bool
		reason  string
		names   []string
	}{
		{c.Extended, "only the thesis's model reads it", []string{"participant-types", "beta-plus", "beta-minus", "delta", "k-xi", "regularization"}},
		{!c.Extended, "only the extended model reads it", []string{"meaning"}},
		{!c.allowsMarkov(), "Markov chains need the extended model, no-covar, and a repeat-plus above 0", []string{"markov-share"}},
		{c.NoCovar, "it belongs to the WordNet prior, which no-covar turns off", []string{"k-eta", "k-xi", "prior-update"}},
		{!c.NoCovar && !c.Extended, "the WordNet prior takes its place, unless no-covar is on", []string{"gamma", "delta"}},
		{c.NoGMM, "it belongs to the ordering model, which no-gmm turns off", []string{"rho0", "nu0"}},
		{c.RepeatPlus == 0, "no event goes on into the next step while repeat-plus is 0", []string{"repeat-minus"}},
	} {
		if rule.applies && slices.Contains(rule.names, name) {
			return rule.reason
		}
	}
	return ""
}

// unreadNotes passes over a value that either preset has, which nobody chose.
func (c Config) unreadNotes() (notes []string) {
	for _, s := range allSettings() {
		value := c.Get(s.name)
		if why := c.whyUnread(s.name); why != "" && value != Default().Get(s.name) && value != Thesis().Get(s.name) {
			notes = append(notes, note.Unread(s.name, why))
		}
	}
	return notes
}
