package nb

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// FitRoles returns what [roles.Fit] would, with live progress, and keeps it in
// the store (see [Stored]), where it has 0 sweeps. A fit that is there is read
// back. An interrupt ends the cell and stores nothing.
func FitRoles(src treebank.Source, cfg roles.Config) *roles.Result {
	search := Must(roles.NewSearch(src, cfg))
	label := fmt.Sprintf("roles, %s model", cfg.Model)
	fits, key, b := Must(openStore()), search.Key(), newBar(label)
	result, warnings := storedRoles(fits, key)
	if result != nil {
		b.finish("from the store.")
		warnOfSettings(result.Notes())
		return result
	}
	ctx, release := untilInterrupt()
	defer release()
	if search.Run(ctx, func(p roles.Progress) { b.update(p.Round, p.Until, " rounds") }) != nil {
		b.finish("not finished.")
		stop("Interrupted. Run the cell again to start over.")
	}
	result = search.Result()
	_, err := fits.Put(key, 0, label, result.Save)
	b.finish("done." + warnings + notStored(err))
	warnOfSettings(result.Notes())
	return result
}

func storedRoles(fits job.Store, key string) (result *roles.Result, warning string) {
	entries, _ := fits.Earlier(key, 0) // Put reports a store that is out of order
	if len(entries) == 0 {
		return nil, ""
	}
	result, err := roles.Load(entries[0].Path)
	switch {
	case err == nil:
		entries[0].Touch()
	case !errors.Is(err, fs.ErrNotExist):
		warning = " The stored fit could not be used, and was made again."
	}
	return result, warning
}
