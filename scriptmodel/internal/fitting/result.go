package fitting

import (
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/contrast"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/edit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A Result is one script, with the chains that it came from. It never changes.
type Result struct {
	Script *script.Script
	cfg    Settings
	chains []gibbs.State // none for another system's labels
	checks checks
	edits  []edit.Edit
}

// checks are what a fit found out about its own chains.
type checks struct {
	// Agreement compares the last states of two chains, and Stability the
	// scripts of the two halves of the chains, by B-cubed F1.
	Agreement [][]float64      `json:"agreement,omitempty"`
	Stability float64          `json:"stability,omitempty"`
	Evidence  cluster.Evidence `json:"evidence,omitzero"`
	Notes     []string         `json:"notes,omitempty"`
	// Tasks names those that the corpus seems to mix.
	Tasks []string `json:"tasks,omitempty"`
	// Until is the sweeps that were asked for, or 0 if that is not known.
	Until int `json:"until,omitempty"`
}

// IsSampled reports whether the result has chains.
func (r *Result) IsSampled() bool { return r != nil && len(r.chains) > 0 }

// Sweeps counts the sweeps that each chain did.
func (r *Result) Sweeps() int {
	if !r.IsSampled() {
		return 0
	}
	return r.chains[0].Sweeps
}

// Until counts the sweeps that the fit was asked for, or is 0 if that is not known.
func (r *Result) Until() int { return r.checks.Until }

// Edit returns a result with the edits made in turn.
func (r *Result) Edit(edits []edit.Edit) (*Result, error) {
	earlier := r.Edits()
	s, made, err := edit.Apply(r.Script, earlier, edits)
	if err != nil {
		return nil, err
	}
	edited := *r
	edited.Script, edited.edits = s, slices.Concat(earlier, made)
	return &edited, nil
}

// IsEdited reports whether any edit was made since the fit.
func (r *Result) IsEdited() bool { return len(r.edits) > 0 }

// Edits returns those made since the fit, in their order.
func (r *Result) Edits() []edit.Edit { return edit.Upgrade(r.Script, r.edits) }

// Notes tell what was skipped, assumed or not understood.
func (r *Result) Notes() []string {
	notes := slices.Concat(r.UnfinishedNotes(), r.Script.Text.Notes, r.checks.Notes, groupNotes(r.Script.Text.Corpus))
	for i, e := range r.edits {
		if e.Skipped {
			notes = append(notes, fmt.Sprintf("edit %d was skipped: %s", i+1, e.Outcome))
		}
	}
	return notes
}

// UnfinishedNotes has one note if the fit stopped early.
func (r *Result) UnfinishedNotes() []string {
	if r.Until() <= r.Sweeps() {
		return nil
	}
	return []string{fmt.Sprintf("the model is unfinished: its fit stopped at sweep %d of %d, and can be resumed", r.Sweeps(), r.Until())}
}

// groupNotes say what is not compared of the groups that the input asked for, and why.
func groupNotes(c *corpus.Corpus) []string {
	if c.GroupColumn == "" {
		return nil
	}
	switch division, err := contrast.Divide(c, c.GroupColumn); {
	case err != nil:
		return []string{"no groups were compared: " + err.Error()}
	case division.Marked > 0:
		return []string{"did not compare " + note.Count(division.Marked, "write-up") + " whose group is NA or NaN; if that is a group, give it another name"}
	}
	return nil
}

// Draws returns those that the chains have kept.
func (r *Result) Draws() (draws [][]uint8) {
	for _, chain := range r.chains {
		draws = append(draws, chain.Draws...)
	}
	return draws
}

// A Holder lets a type of a public package carry a result without exporting it.
type Holder struct{ result *Result }

// Hold returns a holder to embed.
func Hold(r *Result) Holder { return Holder{r} }

func (h Holder) held() *Result { return h.result }

// Of returns the result of whatever embeds a [Holder], such as a *scriptmodel.Result.
func Of(holder interface{ held() *Result }) *Result { return holder.held() }

// ScriptOf returns the script of that result.
func ScriptOf(holder interface{ held() *Result }) *script.Script { return holder.held().Script }
