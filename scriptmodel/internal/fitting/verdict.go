package fitting

import (
	"fmt"
	"math"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// These limits part the real corpora of docs/results.md from the same ones
// mixed, shuffled or garbled.
const (
	// enoughDraws is the fewest sweeps after the burn-in that a verdict trusts.
	enoughDraws = 20
	// enoughESDs is the fewest different write-ups that can show what is usual.
	enoughESDs = 5
	// leastWords and leastOrder are how well half of the write-ups must predict the others.
	leastWords, leastOrder = 0.5, 0.65
	// stableScript is the least agreement of the scripts of two halves of the chains.
	stableScript = 0.75
)

// Verdict says how far to trust the script, why, and what to do.
func (r *Result) Verdict() string {
	switch {
	case len(r.edits) == 0 || len(r.chains) == 0:
		return r.verdictOfFit()
	case len(r.Script.Events) < 2:
		return "Unstable: the edits leave fewer than two events, which is no script. Undo some of them."
	}
	return r.verdictOfFit() + " That is of the fit, before its edits."
}

func (r *Result) verdictOfFit() string {
	if len(r.chains) == 0 {
		return "Unchecked: this result was not sampled, so there are no chains to compare."
	}
	esds := len(r.Script.Text.Corpus.ESDs)
	if esds == 1 {
		return "Unchecked: one write-up cannot show what is usual. Give many; if the input has many, check their ids or the blank lines between them."
	}
	evidence := r.checks.Evidence
	if draws := max(r.Sweeps()-r.cfg.BurnIn, 0); draws < enoughDraws && !evidence.Log {
		return fmt.Sprintf("Unchecked: too few draws, %d after the burn-in. Run at least %d sweeps.", draws, r.cfg.BurnIn+enoughDraws)
	}
	if doubt := r.doubtAboutCorpus(esds); doubt != "" {
		return "Unstable: " + doubt
	}
	switch {
	case evidence.Log:
		return fmt.Sprintf("Stable: the steps are the activities of a log, and half of the write-ups predict %s of the order in the others.", percent(evidence.Order))
	case len(r.chains) == 1:
		return "Unchecked: one chain cannot show whether another would find the same script. Set chains to 4 or more."
	}
	// Rounding down keeps a figure on its side of the limit.
	agree := fmt.Sprintf("the scripts of the two halves of the chains agree at %.2f", math.Floor(100*r.checks.Stability)/100)
	if r.checks.Stability < stableScript {
		return fmt.Sprintf("Unstable: %s, below %.2f. Rely only on steps of high confidence; more chains, more write-ups or answers to its questions would help.", agree, stableScript)
	}
	return fmt.Sprintf("Stable: %s, and half of the write-ups predict %s of the events and %s of the order in the others.", agree, percent(evidence.Words), percent(evidence.Order))
}

// doubtAboutCorpus names the first reason why the write-ups bear out no script, if there is one.
func (r *Result) doubtAboutCorpus(esds int) string {
	switch evidence, tasks := r.checks.Evidence, r.checks.Tasks; {
	case evidence.OnlyNonAnswers:
		return `every step is a non-answer, such as "n/a", so there is no script. Check that the right column was read.`
	case esds < enoughESDs:
		return fmt.Sprintf("%d write-ups are too few to show what is usual, and others would give another script. Give 15 or more.", esds)
	case evidence.Variants > 1 && !evidence.Log && evidence.Variants < enoughESDs && text.IsLog(r.Script.Text.Corpus):
		return "the steps are the activities of a log, which this fit took for free text. Fit again with the default settings, which keep each activity as an event."
	case evidence.Variants == 1 || evidence.Variants < enoughESDs && !evidence.Log:
		return fmt.Sprintf("the %d write-ups are copies of only %d, so they cannot show how others would tell it. Check the input for repeated rows, and give more.",
			esds, evidence.Variants)
	case evidence.OneEvent:
		return "the fit found only one event, which is no script. Check that the right column was read, and that each write-up was read as several steps."
	case len(tasks) > 1:
		const named = 5
		list := `"` + strings.Join(tasks[:min(named, len(tasks))], `", "`) + `"`
		if len(tasks) > named {
			list += fmt.Sprintf(" and %d more", len(tasks)-named)
		}
		return fmt.Sprintf("the write-ups seem to be of %d tasks, about %s. Use --each to fit each on its own.", len(tasks), list)
	case evidence.Minority > 0 && evidence.Overlap*(2+float64(evidence.SharedEvents)) < 1.1: // the check that older files store
		return "the write-ups fall into two groups that share few words. They may be of several tasks: fit them again with --each."
	case evidence.Words < leastWords && !evidence.Log:
		return fmt.Sprintf("the write-ups have too little in common: half of them predict only %s of the events in the others. "+
			"Check that they are of one task and that the right column was read, or give more.", percent(evidence.Words))
	case evidence.Order < leastOrder:
		return fmt.Sprintf("the events have no usual order: half of the write-ups predict %s of it in the others, where chance gives 50%%. "+
			"Check that the steps were read in their order; if they were, use the events and not their order.", percent(evidence.Order))
	}
	return ""
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", math.Floor(100*share)) }
