package outdir

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/scriptmodel/toolkit/internal/table"
)

// moveIn puts the staged files in the place of those that they supersede.
func (f *Folder) moveIn(staging string, set Set) error {
	staged, err := os.ReadDir(staging)
	if err != nil {
		return err
	}
	present, err := os.ReadDir(f.path)
	if err != nil {
		return err
	}
	earlier, arriving := readRecord(f.path), record{}
	for _, file := range staged {
		arriving[file.Name()] = written{set.Name, checksum(filepath.Join(staging, file.Name()))}
	}

	next := maps.Clone(arriving)
	var stale, users []string
	newFit := replacesFit(earlier, arriving)
	for _, file := range present {
		name, path := file.Name(), f.Path(file.Name())
		was, recorded := earlier[name]
		now, replaced := arriving[name]
		if superseded := set.Name != "" && was.Set == set.Name || set.marks(path) || newFit && was.Set == Scores().Name; !replaced && !superseded {
			if recorded {
				next[name] = was
			}
			continue
		}
		sum := checksum(path)
		_, input := find(f.inputs, path)
		_, guarded := earlier[set.Guards[name]]
		switch {
		case sum != "" && sum == now.SHA256: // Nothing is lost.
		case sum == "" || sum != was.SHA256 || input || guarded:
			users = append(users, name)
		case !replaced:
			stale = append(stale, name)
		}
	}

	// All that needs room on the disk comes before the first change.
	if err := errors.Join(f.keepModes(staging, staged), next.write(staging)); err != nil {
		return err
	}
	if newFit {
		if err := withdrawIndex(f.path); err != nil {
			return err
		}
	}
	if err := f.backUp(users); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(arriving)) {
		if err := os.Rename(filepath.Join(staging, name), f.Path(name)); err != nil {
			return err
		}
	}
	for _, name := range stale {
		if err := os.Remove(f.Path(name)); err != nil {
			return err
		}
	}
	return os.Rename(filepath.Join(staging, recordName), f.Path(recordName))
}

// keepModes gives each staged file the mode of the file that it replaces. A new
// one holds the same people's text, so it is as private as any related result.
func (f *Folder) keepModes(staging string, staged []fs.DirEntry) error {
	const owner = 0o700
	related := f.relatedResults()
	for _, file := range staged {
		related = append(related, f.Path(file.Name()))
	}
	allowed := fs.ModePerm
	for _, path := range related {
		if mode, ok := modeOf(path); ok {
			allowed &= mode | owner
		}
	}
	for _, file := range staged {
		path := filepath.Join(staging, file.Name())
		made, _ := modeOf(path)
		mode, ok := modeOf(f.Path(file.Name()))
		if !ok {
			mode = made & allowed
		}
		if mode == made {
			continue // Some file systems have no modes, and refuse to set one.
		}
		if err := os.Chmod(path, mode); err != nil {
			return err
		}
	}
	return nil
}

// relatedResults lists those in the folder, in the one above it, as the index of
// many tasks is, and in the folder of any input that is itself a result.
func (f *Folder) relatedResults() (paths []string) {
	folders := []string{f.path, f.Path("..")}
	for _, input := range f.inputs {
		if _, ours := readRecord(filepath.Dir(input))[filepath.Base(input)]; ours {
			folders = append(folders, filepath.Dir(input))
		}
	}
	for _, folder := range folders {
		for name := range readRecord(folder) {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

func modeOf(path string) (fs.FileMode, bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	return info.Mode().Perm(), true
}

// backUp moves files into a new folder, where they keep their names.
func (f *Folder) backUp(names []string) error {
	if len(names) == 0 {
		return nil
	}
	backup, err := f.newBackup()
	if err != nil {
		return err
	}
	for _, name := range names {
		from, to := f.Path(name), filepath.Join(backup, name)
		if err := os.Rename(from, to); err != nil {
			return err
		}
		fmt.Fprintln(os.Stderr, table.Printable(fmt.Sprintf("warning: %s may hold your own work, so it was moved to %s", from, to)))
	}
	return nil
}

func (f *Folder) newBackup() (string, error) {
	for n := 1; ; n++ {
		path := f.Path(fmt.Sprint("backup-", n))
		if err := os.Mkdir(path, 0o777); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}
