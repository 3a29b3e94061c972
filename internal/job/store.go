package job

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

// A Store is a folder of keyed files, which need not exist yet: fits, named
// KEY_SWEEPS_LABEL.fit, and scores, named KEY.scores. There is no index.
//
// Files appear by an atomic rename and equal names have equal content, so any
// number of processes share a store without locks. A reader must expect an entry
// to vanish, and then does the work again. Other files are left alone. A fit
// holds its corpus, so only its owner may read it.
type Store struct {
	Dir string
	// MaxBytes caps the fits' total size, unless it is 0.
	MaxBytes int64
}

// An Entry is one fit after so many sweeps.
type Entry struct {
	Path, Key, Label string
	Sweeps           int
	Bytes            int64
	Used             time.Time
}

const (
	keyDigits   = 32
	fitPattern  = `([0-9a-f]{32})_([0-9]{1,9})_([\pL\pM\pN-]*)\.fit`
	draftPrefix = ".scriptmodel-draft"
)

var (
	fitName    = regexp.MustCompile(`^` + fitPattern + `$`)
	scoresName = regexp.MustCompile(`^[0-9a-f]{32}\.scores$`)
	// draftName matches what waits to be whole, here or in an atomic write.
	draftName = regexp.MustCompile(`^(\.?(` + fitPattern + `|[0-9a-f]{32}\.scores)|\` + draftPrefix + `)[0-9]+$`)
)

// ScoresPath returns the file for the scores with that key.
func (s Store) ScoresPath(key string) string { return filepath.Join(s.Dir, key+".scores") }

// Unfinished is a store for the checkpoints of fits whose scores go to s. It is
// apart, so that looking for one does not list every score.
func (s Store) Unfinished() Store {
	if s.Dir != "" {
		s.Dir = filepath.Join(s.Dir, "unfinished")
	}
	return s
}

// List returns the fits, the last used first.
func (s Store) List() ([]Entry, error) {
	files, err := os.ReadDir(s.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	for _, file := range files {
		parts := fitName.FindStringSubmatch(file.Name())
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

// Put adds the fit that save writes to the path that it is given. Then it drops
// the fits unused for longest until the rest fit under the cap.
func (s Store) Put(key string, sweeps int, label string, save func(path string) error) (Entry, error) {
	name := fmt.Sprintf("%s_%d_%s.fit", key[:keyDigits], sweeps, Slug(label))
	added := Entry{Path: filepath.Join(s.Dir, name)}
	err := s.inDraft(func(dir string) error {
		draft := filepath.Join(dir, name)
		if err := save(draft); err != nil {
			return err
		}
		if info, err := os.Stat(draft); err == nil && s.MaxBytes > 0 && info.Size() > s.MaxBytes {
			return fmt.Errorf("its %d bytes exceed the store's cap of %d", info.Size(), s.MaxBytes)
		}
		_ = os.Chmod(draft, 0o600) // Some file systems have no modes.
		return os.Rename(draft, added.Path)
	})
	if err != nil {
		return added, err
	}
	added.Touch()
	return added, s.tidy()
}

// Check makes the folder if need be, and checks that it takes a file.
func (s Store) Check() error { return s.inDraft(func(string) error { return nil }) }

// inDraft lends work a folder that nobody else can read.
func (s Store) inDraft(work func(dir string) error) error {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(s.Dir, draftPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	return work(dir)
}

// Hide takes other users' access away from the fits that are there already, and
// from the folder itself if it holds nothing else but the named stores.
func (s Store) Hide(inner ...string) {
	files, _ := os.ReadDir(s.Dir)
	onlyOurs := len(files) > 0
	for _, file := range files {
		name := file.Name()
		ours := fitName.MatchString(name) || draftName.MatchString(name) || slices.Contains(inner, name)
		if onlyOurs = onlyOurs && ours; ours {
			hide(filepath.Join(s.Dir, name))
		}
	}
	if onlyOurs {
		hide(s.Dir)
	}
}

func hide(path string) {
	const others = 0o077
	if info, err := os.Stat(path); err == nil && info.Mode()&others != 0 {
		_ = os.Chmod(path, info.Mode()&^others) // It may be another user's.
	}
}

// Clear removes every fit, score and draft.
func (s Store) Clear() error {
	return s.remove(func(file fs.FileInfo) bool {
		return draftName.MatchString(file.Name()) || !file.IsDir() && (fitName.MatchString(file.Name()) || scoresName.MatchString(file.Name()))
	})
}

// tidy removes the drafts of writers that were killed, and the fits over the cap.
func (s Store) tidy() error {
	const abandonedAfter = time.Hour
	_ = s.remove(func(file fs.FileInfo) bool { // List reports a folder that is out of order.
		return draftName.MatchString(file.Name()) && time.Since(file.ModTime()) > abandonedAfter
	})
	entries, err := s.List()
	var total int64
	for _, e := range entries {
		if total += e.Bytes; s.MaxBytes > 0 && total > s.MaxBytes {
			err = errors.Join(err, e.Remove())
		}
	}
	return err
}

func (s Store) remove(unwanted func(fs.FileInfo) bool) error {
	files, err := os.ReadDir(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, file := range files {
		if info, gone := file.Info(); gone == nil && unwanted(info) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(s.Dir, file.Name())))
		}
	}
	return err
}

// Touch marks the entry as just used. Where that is not allowed, the entry is
// merely dropped sooner.
func (e Entry) Touch() {
	now := time.Now()
	_ = os.Chtimes(e.Path, now, now)
}

// Remove deletes the entry, if there is one.
func (e Entry) Remove() error {
	if err := os.Remove(e.Path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Slug makes a label safe in a file's name.
func Slug(label string) string {
	const mostRunes = 40
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	return fmt.Sprintf("%.*s", mostRunes, strings.Join(words, "-"))
}
