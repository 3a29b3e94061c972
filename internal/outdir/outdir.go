// Package outdir replaces the results in a folder as a set, so that a full
// disk never leaves some files of one run beside some of another.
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

// Claim creates the folder if need be, clears what a killed run left there,
// and checks that it takes a file. Call it before any long work. The folder
// will refuse to replace any of the inputs, the files that the run reads.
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
	if err := f.Replace(probe); err != nil {
		f.Release()
		return nil, err
	}
	return f, nil
}

func probe(dir string) error {
	path := filepath.Join(dir, "probe")
	if err := os.WriteFile(path, []byte{0}, 0o600); err != nil {
		return cannotWrite(dir, err)
	}
	return os.Remove(path)
}

// Release lets another run claim the folder.
func (f *Folder) Release() { _ = f.lock.Close() }

// Replace calls write with an empty folder, and if it succeeds moves the files
// written there into f. Other files of f stay.
func (f *Folder) Replace(write func(dir string) error) error {
	staging := filepath.Join(f.path, stagingName)
	if err := os.RemoveAll(staging); err != nil {
		return cannotWrite(f.path, err)
	}
	if err := os.Mkdir(staging, 0o777); err != nil {
		return cannotWrite(f.path, err)
	}
	defer func() { _ = os.RemoveAll(staging) }()
	if err := write(staging); err != nil {
		// The user knows the files by their final names.
		return errors.New(strings.ReplaceAll(err.Error(), staging, filepath.Clean(f.path)))
	}
	return f.moveIn(staging)
}

func (f *Folder) moveIn(staging string) error {
	files, err := os.ReadDir(staging)
	if err != nil {
		return cannotWrite(f.path, err)
	}
	for _, file := range files {
		if err := f.checkReplaceable(filepath.Join(f.path, file.Name())); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := os.Rename(filepath.Join(staging, file.Name()), filepath.Join(f.path, file.Name())); err != nil {
			return cannotWrite(f.path, err)
		}
	}
	return nil
}

func (f *Folder) checkReplaceable(target string) error {
	old, _ := os.Lstat(target)
	if old == nil {
		return nil
	}
	if old.IsDir() {
		return fmt.Errorf("cannot write %s: a folder has that name", target)
	}
	if input, ok := find(f.inputs, target); ok {
		return fmt.Errorf("the results would replace the input %s: rename it, or choose another folder", input)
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
