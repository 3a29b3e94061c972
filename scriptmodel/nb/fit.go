package nb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Fit returns what [scriptmodel.Fit] would, with live progress, and keeps it in
// the store (see [Stored]). A fit that is there is read back, and a longer one
// goes on from the nearest shorter one. Any other change to the steps or the
// settings makes a new fit.
//
// An interrupt stores the sweeps done and ends the cell.
func Fit(src corpus.Source, cfg scriptmodel.Config) *scriptmodel.Result {
	c := Must(load(src))
	j := scriptJob(c, cfg, Must(scriptmodel.NewSampler(c, cfg)))
	ctx, release := untilInterrupt()
	defer release()
	return fitWithBar(ctx, j)
}

func load(src corpus.Source) (*corpus.Corpus, error) {
	if src == nil {
		return nil, errors.New("there is no corpus: pass one such as datasets.Coffee or corpus.Files(path)")
	}
	return src.Load()
}

func scriptJob(c *corpus.Corpus, cfg scriptmodel.Config, s *scriptmodel.Sampler) *job.Stored {
	label := fmt.Sprintf("%s, %s model", cmp.Or(c.Name, "corpus"), presetOf(cfg))
	return &job.Stored{Store: Must(openStore()), Label: label, Sampler: s, Until: cfg.Iterations}
}

func presetOf(cfg scriptmodel.Config) string {
	if cfg.Extended {
		return "default"
	}
	return "thesis"
}

func fitWithBar(ctx context.Context, j *job.Stored) *scriptmodel.Result {
	b := newBar(j.Label)
	result := j.Restore()
	if result == nil {
		b.update(j.From, j.Until, " sweeps")
		err := j.Advance(ctx, job.Interval, func(p scriptmodel.Progress) {
			b.update(p.Sweep, p.Until, fmt.Sprintf(" sweeps, log joint %.0f", p.LogJoint))
		})
		if ctx.Err() != nil {
			b.finish(outcome(j))
			stop(interruption(j))
		}
		Check(err)
		result = j.Sampler.Result()
		j.Keep(result)
	}
	b.finish(outcome(j))
	warnOfSettings(result.Notes())
	return result
}

// warnOfSettings shows the notes on settings that were changed in vain, or that
// leave no draws. A cell that only draws the fit would not.
func warnOfSettings(notes []string) {
	for _, text := range notes {
		switch {
		case note.IsUnread(text):
			Show("Warning: " + inGoTerms(text))
		case strings.HasPrefix(text, "the burn-in of "):
			Show("Warning: " + text + ". To average over sweeps, raise Iterations or lower BurnIn.")
		}
	}
}

func outcome(j *job.Stored) string {
	text := fmt.Sprintf("%d sweeps", j.Sampler.Sweeps())
	switch j.From {
	case 0:
	case j.Until:
		text += ", from the store"
	default:
		text += fmt.Sprintf(", going on from sweep %d", j.From)
	}
	return text + "." + storeWarnings(j)
}

// storeWarnings is sentences that each follow a space.
func storeWarnings(j *job.Stored) (text string) {
	for _, sweeps := range j.Dropped {
		text += fmt.Sprintf(" The stored fit of %d sweeps could not be used, and was dropped.", sweeps)
	}
	return text + notStored(j.Unsaved)
}

func notStored(err error) string {
	if err == nil {
		return ""
	}
	return fmt.Sprintf(" The fit was not stored: %v. See %s and %s.", err, storeVariable, capVariable)
}

func interruption(j *job.Stored) string {
	sweeps := j.Sampler.Sweeps()
	text := fmt.Sprintf("Interrupted after %d of %d sweeps.", sweeps, j.Until)
	if j.Unsaved == nil && sweeps > 0 {
		text += fmt.Sprintf(" They are stored: run the cell again to go on, or ask for %d sweeps to see them.", sweeps)
	}
	return text
}
