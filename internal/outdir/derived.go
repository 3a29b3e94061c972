package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Scores is what is worked out from the assignments in the same folder.
func Scores() Set { return Set{Name: "score"} }

// Index is what describes the fits in the folders below it.
func Index() Set { return Set{Name: "tasks"} }

// replacesFit reports whether other labels or another model take the place of earlier ones.
func replacesFit(earlier, arriving record) bool {
	differs := func(name string) bool {
		return earlier[name].Set == Script().Name && arriving[name].SHA256 != "" && arriving[name].SHA256 != earlier[name].SHA256
	}
	return differs("model.scriptmodel") || differs("assignments.csv")
}

// withdrawIndex removes the index above a folder, but for files that a user has changed.
// It needs no claim, so the fits of many machines can call it at once.
func withdrawIndex(folder string) error {
	above := filepath.Join(folder, "..")
	for name, file := range readRecord(above) {
		path := filepath.Join(above, name)
		if file.Set != Index().Name || !filepath.IsLocal(name) || file.SHA256 != checksum(path) {
			continue
		}
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
