package scriptmodel

import (
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
)

// A Result is one learned script, with the corpus and the chains that it came
// from. It never changes, and is safe for concurrent use.
type Result struct {
	text   *text
	cfg    Config
	script *script
	chains []gibbs.State // none in a result of NewResult

	predictive predictor // see Result.predictor
}

// A script is the model that a result reports. A saved model holds it, so that
// a later way of estimating it cannot change the tables.
type script struct {
	// System names what made a result that has no chains.
	System string `json:"system,omitempty"`
	// Event k is Events[k-1].
	Events []event `json:"events"`
	// Assigned is the event of each step, and Confidence how sure that is.
	Assigned   []int     `json:"assigned"`
	Confidence []float64 `json:"confidence,omitempty"`
	// Participants is the type of each mention of each step, from 1.
	Participants [][]int `json:"participants"`
	// Before replaces the order of the events' numbers, if it is not nil.
	Before [][]bool `json:"before,omitempty"`

	CoAssignment [][]float64 `json:"co_assignment,omitempty"`
	// Agreement compares the last states of two chains, and Stability the
	// scripts of the two halves of the chains, by B-cubed F1.
	Agreement [][]float64 `json:"agreement,omitempty"`
	Stability float64     `json:"stability,omitempty"`
	Notes     []string    `json:"notes,omitempty"`
}

type event struct {
	Name     string   `json:"name"`
	Examples []string `json:"examples"`
	// Rho is nil for the last event, and where order is not modelled.
	Rho *interval `json:"rho,omitempty"`
	// Words are those of its steps, the commonest first. The vocabulary's other
	// words share the remaining probability.
	Words []eventWord `json:"words"`
}

type eventWord struct {
	Word        string  `json:"word"`
	Count       int     `json:"count"`
	Probability float64 `json:"probability"`
}

// An interval is an estimate with its central 90% credible interval.
type interval struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// The quantiles of every interval.
const lowQuantile, highQuantile = 0.05, 0.95

// Config returns the settings of the fit, with Iterations set to the sweeps
// done. That of a result of [NewResult] is empty.
func (r *Result) Config() Config { return r.cfg }

// Corpus returns a copy of the corpus.
func (r *Result) Corpus() *corpus.Corpus { return r.text.Corpus.Clone() }

// Sweeps counts the sweeps that each chain did.
func (r *Result) Sweeps() int { return r.cfg.Iterations }

// Notes tell what was skipped, assumed or not understood.
func (r *Result) Notes() []string { return slices.Concat(r.text.Notes, r.script.Notes) }

// Before reports whether event a comes before event b in the script.
func (r *Result) Before(a, b int) bool {
	if min(a, b) < 1 || max(a, b) > len(r.script.Events) {
		return false
	}
	if r.script.Before != nil {
		return r.script.Before[a-1][b-1]
	}
	return a < b
}

// name is that of an event, and empty for event 0.
func (s *script) name(event int) string {
	if event == 0 {
		return ""
	}
	return s.Events[event-1].Name
}
