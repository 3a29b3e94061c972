package nb

import (
	"path/filepath"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

// Sweep returns what [sweep.Run] would, with live progress. It shows
// [sweep.Warnings], such as why fits failed, and [sweep.Verdict].
//
// Each fit's scores are kept beside the stored fits, so a cell that is run again,
// or after an interrupt, fits only what is missing. They take a few hundred bytes
// a fit, and do not count towards the store's cap.
func Sweep(plan sweep.Plan) dataframe.DataFrame {
	ctx, release := untilInterrupt()
	defer release()
	store := Must(openStore())
	Check(store.Check())
	fits := Must(sweep.Run(ctx, plan, sweep.Options{Dir: scoresDir(store), Progress: Progress("Fits")}))
	for _, warning := range sweep.Warnings(fits) {
		Show("Warning: " + inGoTerms(warning))
	}
	if verdict := sweep.Verdict(fits); verdict != "" {
		Show(verdict)
	}
	return fits
}

const scoresFolder = "sweep-scores"

func scoresDir(s job.Store) string { return filepath.Join(s.Dir, scoresFolder) }
