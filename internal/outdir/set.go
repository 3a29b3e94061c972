package outdir

import (
	"io"
	"os"
	"path/filepath"
)

// A Set is the files that one kind of run writes. Sets can share a folder.
type Set struct {
	Name string
	// Marks tell the set's files where the record does not have them: each is a
	// pattern for a file's name, and the text with which such a file begins.
	Marks map[string]string
	// Guards name, for a file, another whose presence tells that the first holds a user's work.
	Guards map[string]string
}

// Script is the results of a script model: a fit's, or its labels for new text.
func Script() Set {
	return Set{
		Name:   "script",
		Marks:  map[string]string{"likelihood.csv": "esd,log_likelihood,"},
		Guards: map[string]string{"model.scriptmodel": "edits.csv"},
	}
}

// Sweep is a sweep's tables and figures.
func Sweep() Set {
	const figure = `<svg xmlns="http://www.w3.org/2000/svg" width=`
	return Set{Name: "sweep", Marks: map[string]string{
		"curve-events_f1-*.svg": figure, "curve-held_out_per_word-*.svg": figure,
		"heat-events_f1-*.svg": figure, "heat-held_out_per_word-*.svg": figure,
	}}
}

func (s Set) marks(path string) bool {
	for pattern, start := range s.Marks {
		if named, _ := filepath.Match(pattern, filepath.Base(path)); named && beginsWith(path, start) {
			return true
		}
	}
	return false
}

func beginsWith(path, start string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	first, _ := io.ReadAll(io.LimitReader(file, int64(len(start))))
	return string(first) == start
}
