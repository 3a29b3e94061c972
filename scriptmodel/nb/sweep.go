package nb

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/scriptmodel/nb/internal/store"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

// Sweep returns what [sweep.Run] would, with live progress. Each fit's scores
// are kept beside the stored fits, so a cell that is run again, or after an
// interrupt, fits only what is missing. They take a few hundred bytes a fit, and
// do not count towards the store's cap.
func Sweep(plan sweep.Plan) dataframe.DataFrame {
	ctx, release := untilInterrupt()
	defer release()
	return Must(sweep.Run(ctx, plan, sweep.Options{Dir: scoresDir(Must(openStore())), Progress: Progress("Fits")}))
}

func scoresDir(s store.Store) string { return filepath.Join(s.Dir, "sweep-scores") }

func clearScores(s store.Store) error {
	names, err := fs.Glob(os.DirFS(scoresDir(s)), "*.scores")
	for _, name := range names {
		err = errors.Join(err, store.Entry{Path: filepath.Join(scoresDir(s), name)}.Remove())
	}
	return err
}
