package nb

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/table"
)

const (
	storeVariable = "SCRIPTMODEL_STORE"
	capVariable   = "SCRIPTMODEL_STORE_MB"
	// defaultCap, in megabytes, holds many fits without filling a home folder.
	defaultCap = "500"
)

func openStore() (job.Store, error) {
	limit := cmp.Or(os.Getenv(capVariable), defaultCap)
	megabytes, err := strconv.ParseUint(limit, 10, 32)
	if err != nil || megabytes == 0 {
		return job.Store{}, fmt.Errorf("%s is %q: it must be a whole number of megabytes, from 1", capVariable, limit)
	}
	dir := os.Getenv(storeVariable)
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return job.Store{}, fmt.Errorf("set %s to a folder for stored fits: %w", storeVariable, err)
		}
		dir = filepath.Join(cache, "scriptmodel", "fits")
	}
	s := job.Store{Dir: dir, MaxBytes: int64(megabytes) * 1e6}
	s.Hide(scoresFolder)
	return s, nil
}

// Stored lists the fits in the store, the last used first: fit, key, sweeps,
// bytes, used. Rows with one key are stages of one fit.
//
// The store is the folder that SCRIPTMODEL_STORE names, or else scriptmodel/fits
// in the user's cache. Past SCRIPTMODEL_STORE_MB megabytes, or else 500, it
// drops the fits unused for longest. Only you can read it, and your kernels share it.
func Stored() dataframe.DataFrame {
	rows := table.New(table.Text("fit"), table.Text("key"), table.Int("sweeps"), table.Int("bytes"), table.Text("used"))
	for _, e := range Must(Must(openStore()).List()) {
		rows.Add(e.Label, e.Key[:8], e.Sweeps, int(e.Bytes), e.Used.Format(time.DateTime))
	}
	return rows.Frame()
}

// StoreDir returns the store's folder. As the Cache of an experiments.Study, it
// keeps the study's fits when the kernel is restarted.
func StoreDir() string { return Must(openStore()).Dir }

// ClearStore removes every stored fit, the scores of [Sweep] and all drafts of
// either, and no other file.
func ClearStore() {
	s := Must(openStore())
	scores := job.Store{Dir: scoresDir(s)}
	Check(errors.Join(s.Clear(), scores.Clear(), scores.Unfinished().Clear()))
}
