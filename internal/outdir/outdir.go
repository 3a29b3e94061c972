// Package outdir writes results into a folder that may hold a user's own files.
//
// The files of a run arrive together, so that a full disk never leaves some of
// one run beside some of another. The folder keeps a record of what was written.
// Only a file that still matches it is replaced or removed: any other in the way
// is moved to a backup, which is named on standard error.
package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// stagingName is the folder in which files wait until all are written. It is
// all that a killed run leaves behind.
const stagingName = ".scriptmodel-partial"

// A Folder is a writable folder that no other run is using.
type Folder struct {
	path   string
	inputs []string
	lock   *flock.Flock
}

// Write claims the folder at path for one call of [Folder.Supersede]. Inside
// another such call it only adds to that call's files.
func Write(path string, set Set, write func(dir string) error, inputs ...string) error {
	if filepath.Base(path) == stagingName {
		return write(path)
	}
	folder, err := Claim(path, inputs...)
	if err != nil {
		return err
	}
	defer folder.Release()
	return folder.Supersede(set, write)
}

// Claim creates the folder if need be, clears what a killed run left there,
// and checks that it takes a file. Call it before any long work. The inputs are
// the files that the run reads, which count as the user's whoever wrote them.
func Claim(path string, inputs ...string) (*Folder, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, cannotWrite(path, err)
	}
	if input, ok := find(inputs, path); ok {
		return nil, fmt.Errorf("the results would be mixed with the input in %s: choose another folder", input)
	}
	f := &Folder{path: path, inputs: inputs, lock: flock.New(path, flock.SetFlag(os.O_RDONLY))}
	// Windows and some cluster file systems cannot lock a folder, which is no
	// reason to refuse the work.
	if locked, err := f.lock.TryLock(); err == nil && !locked {
		return nil, fmt.Errorf("another run is writing to %s: wait for it, or choose another folder", path)
	}
	_ = f.recordStrays() // The probe reports a folder that takes no file.
	if err := f.staged(probe); err != nil {
		f.Release()
		return nil, err
	}
	return f, nil
}

func probe(dir string) error {
	if err := os.WriteFile(filepath.Join(dir, "probe"), []byte{0}, 0o600); err != nil {
		return cannotWrite(dir, err)
	}
	return nil
}

// Path returns that of a file in the folder.
func (f *Folder) Path(name string) string { return filepath.Join(f.path, name) }

// Release lets another run claim the folder.
func (f *Folder) Release() { _ = f.lock.Close() }

// Replace calls write with an empty folder, and if it succeeds moves the files
// written there into f. Other files of f stay.
func (f *Folder) Replace(write func(dir string) error) error { return f.Supersede(Set{}, write) }

// Supersede is like Replace, but also clears away the set's earlier files, which
// would pass for part of the new results.
func (f *Folder) Supersede(set Set, write func(dir string) error) error {
	return f.staged(func(staging string) error {
		if err := write(staging); err != nil {
			return err
		}
		if err := f.moveIn(staging, set); err != nil {
			return cannotWrite(f.path, err)
		}
		return nil
	})
}

// staged lends work an empty folder that only this user can read.
func (f *Folder) staged(work func(staging string) error) error {
	staging := f.Path(stagingName)
	if err := os.RemoveAll(staging); err != nil {
		return cannotWrite(f.path, err)
	}
	if err := os.Mkdir(staging, 0o700); err != nil {
		return cannotWrite(f.path, err)
	}
	defer func() { _ = os.RemoveAll(staging) }()
	if err := work(staging); err != nil {
		// The user knows the files by their final names.
		return errors.New(strings.ReplaceAll(err.Error(), staging, filepath.Clean(f.path)))
	}
	return nil
}

// find returns the one of paths that leads to the same file or folder as target.
func find(paths []string, target string) (string, bool) {
	wanted, _ := os.Stat(target)
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, wanted) {
			return path, true
		}
	}
	return "", false
}

func cannotWrite(folder string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write to the folder %s: %w", folder, err)
}
