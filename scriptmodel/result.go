package scriptmodel

import (
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A Result is one learned script, with the corpus and the chains that it came
// from. It never changes, and is safe for concurrent use.
type Result struct {
	holder
	cfg Config
}

// The toolkit's other packages reach a result through [fitting.Of].
type holder = fitting.Holder

// newResult is nil if r is.
func newResult(r *fitting.Result, cfg Config) *Result {
	if r == nil {
		return nil
	}
	cfg.Iterations, cfg.Workers = r.Sweeps(), 0
	return &Result{fitting.Hold(r), cfg}
}

func (r *Result) fit() *fitting.Result { return fitting.Of(r) }

func (r *Result) script() *script.Script { return r.fit().Script }

// Config returns the settings of the fit, with Iterations set to the sweeps
// done. That of a result of [NewResult] is empty.
func (r *Result) Config() Config { return r.cfg }

// Corpus returns a copy of the corpus. If the fit had vectors, its steps have
// them as far as the fit read them, so that another fit of it reads them too.
func (r *Result) Corpus() *corpus.Corpus { return r.script().Text.Copy() }

// Sweeps counts the sweeps that each chain did.
func (r *Result) Sweeps() int { return r.cfg.Iterations }

// Notes tell what was skipped, assumed or not understood.
func (r *Result) Notes() []string { return r.fit().Notes() }

// Until counts the sweeps that the fit was asked for. It is more than
// [Result.Sweeps] if the fit is unfinished, which its notes then say. It is 0
// for a model of the first release, which did not store it.
func (r *Result) Until() int { return r.fit().Until() }

// Verdict says in plain words how far to trust the script, why, and what to do.
// It starts with "Stable", "Unstable" or "Unchecked".
//
// A script is stable if the write-ups are many and of one task, if half of them
// predict the events and the order of the other half, and if each half of the
// chains, on its own, arrives at the same events.
func (r *Result) Verdict() string { return r.fit().Verdict() }

// String returns the script for a reader: its events in order, how many
// write-ups have each, who takes part, and the verdict. From ten write-ups on,
// events of a single step are only counted; [Result.Events] has them all.
func (r *Result) String() string { return r.fit().String() }

// Encoder returns the name of the encoder that the script was fitted with, or "".
func (r *Result) Encoder() string {
	if space := r.script().Text.Space; space != nil {
		return space.Encoder.Name
	}
	return ""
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
