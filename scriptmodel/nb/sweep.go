package nb

import (
	"path/filepath"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

// Sweep returns what [sweep.Run] would, with live progress. Each fit's scores
// are kept beside the stored fits, so a cell that is run again, or after an
// interrupt, fits only what is missing. They take a few hundred bytes a fit, and
// do not count towards the store's cap.
func Sweep(plan sweep.Plan) dataframe.DataFrame {
	ctx, release := untilInterrupt()
	defer release()
	store := Must(openStore())
	Check(store.Check())
	return Must(sweep.Run(ctx, plan, sweep.Options{Dir: scoresDir(store), Progress: Progress("Fits")}))
}

const scoresFolder = "sweep-scores"

func scoresDir(s job.Store) string { return filepath.Join(s.Dir, scoresFolder) }
