// Package store keeps checkpoints of fits in a folder of bounded size.
//
// An entry is one file, named KEY_SWEEPS_LABEL.fit, and there is no index. Files
// appear by an atomic rename and equal names have equal content, so any number
// of processes share a store without locks. A reader must expect an entry to
// vanish, and then does the work again. Other files in the folder are left alone.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A Store is a folder, which need not exist yet.
type Store struct {
	Dir string
	// MaxBytes caps the entries' total size.
	MaxBytes int64
}

// An Entry is one fit after so many sweeps.
type Entry struct {
	Path, Key, Label string
	Sweeps           int
	Bytes            int64
	Used             time.Time
}

const keyDigits = 32

const namePattern = `([0-9a-f]{32})_([0-9]{1,9})_([\pL\pN-]*)\.fit`

var (
	entryName = regexp.MustCompile(`^` + namePattern + `$`)
	// draftName is what an atomic write calls its file until it is whole.
	draftName = regexp.MustCompile(`^\.?` + namePattern + `[0-9]+$`)
)

// List returns the entries, the last used first.
func (s Store) List() ([]Entry, error) {
	files, err := os.ReadDir(s.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	for _, file := range files {
		parts := entryName.FindStringSubmatch(file.Name())
		info, err := file.Info()
		if parts == nil || err != nil || !info.Mode().IsRegular() {
			continue
		}
		sweeps, _ := strconv.Atoi(parts[2]) // nine digits at most
		entries = append(entries, Entry{filepath.Join(s.Dir, file.Name()), parts[1], parts[3], sweeps, info.Size(), info.ModTime()})
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Used.Compare(a.Used) })
	return entries, nil
}

// Earlier returns the entries of a fit that have at most so many sweeps, the
// nearest first. The key is a hash of at least 32 hexadecimal digits.
func (s Store) Earlier(key string, sweeps int) ([]Entry, error) {
	entries, err := s.List()
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Key != key[:keyDigits] || e.Sweeps > sweeps })
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(b.Sweeps, a.Sweeps) })
	return entries, err
}

// Put adds the entry that save writes, atomically, to the path that it is given.
// Then it drops the entries unused for longest until the rest fit under the cap.
func (s Store) Put(key string, sweeps int, label string, save func(path string) error) (Entry, error) {
	added := Entry{Path: filepath.Join(s.Dir, fmt.Sprintf("%s_%d_%s.fit", key[:keyDigits], sweeps, slug(label)))}
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return added, err
	}
	if err := save(added.Path); err != nil {
		return added, err
	}
	if info, err := os.Stat(added.Path); err == nil && info.Size() > s.MaxBytes {
		return added, errors.Join(fmt.Errorf("its %d bytes exceed the store's cap of %d", info.Size(), s.MaxBytes), added.Remove())
	}
	added.Touch()
	return added, s.shrink(s.MaxBytes)
}

// Clear removes every entry.
func (s Store) Clear() error { return s.shrink(-1) }

func (s Store) shrink(maxBytes int64) error {
	s.removeAbandonedDrafts()
	entries, err := s.List()
	var total int64
	for _, e := range entries {
		if total += e.Bytes; total > maxBytes {
			err = errors.Join(err, e.Remove())
		}
	}
	return err
}

// removeAbandonedDrafts tidies up after writers that were killed.
func (s Store) removeAbandonedDrafts() {
	files, _ := os.ReadDir(s.Dir) // List reports the error
	for _, file := range files {
		if !draftName.MatchString(file.Name()) {
			continue
		}
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.Remove(filepath.Join(s.Dir, file.Name()))
		}
	}
}

// Touch marks the entry as just used. Where that is not allowed, the entry is
// merely dropped sooner.
func (e Entry) Touch() {
	now := time.Now()
	_ = os.Chtimes(e.Path, now, now)
}

// Remove deletes the entry, unless another process has.
func (e Entry) Remove() error {
	if err := os.Remove(e.Path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// slug makes a label safe in a file's name.
func slug(label string) string {
	const mostRunes = 40
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	return fmt.Sprintf("%.*s", mostRunes, strings.Join(words, "-"))
}
