package scriptmodel

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A Result is one learned script, with the corpus and the chains that it came
// from. It never changes, and is safe for concurrent use.
type Result struct {
	holder
	traces
	cfg    Config
	chains []gibbs.State // none in a result of NewResult
	checks checks
	edits  []Edit
}

// The toolkit's other packages reach a result's script through [script.Of], and
// its traces through [gibbs.TracesOf].
type (
	holder = script.Holder
	traces = gibbs.Holder
)

func (r *Result) script() *script.Script { return script.Of(r) }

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

// Config returns the settings of the fit, with Iterations set to the sweeps
// done. That of a result of [NewResult] is empty.
func (r *Result) Config() Config { return r.cfg }

// Corpus returns a copy of the corpus. If the fit had vectors, its steps have
// them as far as the fit read them, so that another fit of it reads them too.
func (r *Result) Corpus() *corpus.Corpus { return r.script().Text.Copy() }

// Sweeps counts the sweeps that each chain did.
func (r *Result) Sweeps() int { return r.cfg.Iterations }

// Notes tell what was skipped, assumed or not understood.
func (r *Result) Notes() []string {
	return slices.Concat(r.unfinishedNotes(), r.script().Text.Notes, r.checks.Notes, r.groupNotes(), r.editNotes())
}

// Before reports whether event a comes before event b in the script.
func (r *Result) Before(a, b int) bool { return r.script().Before(a, b) }

// Generate draws n new ESDs from the result's model, by the story of the
// thesis's Figure 4.1. Where the script branches or loops, an ESD's events are
// a walk along the ways that real ESDs take, unless the fit is the thesis's.
// A step is a bag of lemmas, already parsed, whose gold label is the name of the
// event that it was drawn from.
//
// Two things go beyond that story: a step is as long as a random real step of
// its event, and an ESD has at least one event.
func (r *Result) Generate(n int, seed uint64) (*corpus.Corpus, error) {
	return r.script().Generate(n, seed)
}
