package job_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/job"
)

var key, otherKey = strings.Repeat("a", 64), strings.Repeat("b", 64)

func ofSize(bytes int) func(string) error {
	return func(path string) error { return disk.Write(path, make([]byte, bytes)) }
}

func Example() {
	dir, err := os.MkdirTemp("", "fits")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	s := job.Store{Dir: dir, MaxBytes: 1000}
	for _, sweeps := range []int{20, 100, 500} {
		if _, err := s.Put(key, sweeps, "Making coffee", ofSize(10)); err != nil {
			fmt.Println(err)
		}
	}
	earlier, _ := s.Earlier(key, 300)
	for _, e := range earlier {
		fmt.Println(e.Label, e.Sweeps)
	}
	// Output:
	// making-coffee 100
	// making-coffee 20
}

func put(t *testing.T, s job.Store, key string, sweeps int, label string) job.Entry {
	t.Helper()
	e, err := s.Put(key, sweeps, label, ofSize(100))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func wantSweeps(t *testing.T, s job.Store, want ...int) {
	t.Helper()
	entries, err := s.List()
	var got []int
	for _, e := range entries {
		got = append(got, e.Sweeps)
	}
	if slices.Sort(got); err != nil || !slices.Equal(got, want) {
		t.Errorf("the store holds %v (error %v), want %v", got, err, want)
	}
}

func TestCapDropsWhatWasUnusedForLongest(t *testing.T) {
	s := job.Store{Dir: t.TempDir(), MaxBytes: 300}
	var entries []job.Entry
	for sweeps := 1; sweeps <= 3; sweeps++ {
		e := put(t, s, key, sweeps, "x")
		if err := os.Chtimes(e.Path, time.Time{}, time.Unix(int64(sweeps)*1000, 0)); err != nil {
			t.Fatal(err)
		}
		entries = append(entries, e)
	}
	entries[0].Touch()
	put(t, s, otherKey, 4, "x")
	wantSweeps(t, s, 1, 3, 4)

	if _, err := s.Put(key, 5, "x", ofSize(301)); err == nil || !strings.Contains(err.Error(), "cap of 300") {
		t.Errorf("an entry above the cap gave %v", err)
	}
	wantSweeps(t, s, 1, 3, 4)
	if earlier, _ := s.Earlier(otherKey, 3); len(earlier) != 0 {
		t.Errorf("another fit's entries were offered: %v", earlier)
	}
}

func TestAnyLabelStaysInTheFolder(t *testing.T) {
	s := job.Store{Dir: filepath.Join(t.TempDir(), "new"), MaxBytes: 1e6}
	wantSweeps(t, s)
	for i, label := range []string{"", "tea/coffee_2.fit", "İstanbul'da çay", strings.Repeat("水", 500)} {
		put(t, s, key, i, label)
	}
	wantSweeps(t, s, 0, 1, 2, 3)
}

func TestClearRemovesOnlyItsOwnFiles(t *testing.T) {
	s := job.Store{Dir: t.TempDir(), MaxBytes: 1e6}
	entry := put(t, s, key, 1, "x")
	abandoned := func(name string, age time.Duration) string {
		path := filepath.Join(s.Dir, name)
		if err := ofSize(1)(path); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
		return name
	}
	abandoned("."+filepath.Base(entry.Path)+"123", 48*time.Hour)
	abandoned("."+filepath.Base(entry.Path)+"456", 0)
	abandoned("."+key[:32]+".scores789", 0)
	if err := os.Mkdir(filepath.Join(s.Dir, ".scriptmodel-draft12"), 0o700); err != nil {
		t.Fatal(err)
	}
	abandoned(".scriptmodel-draft12/half", 0)
	want := []string{abandoned("morning-run.fit", 48*time.Hour)}
	if err := s.Clear(); err != nil {
		t.Fatal(err)
	}
	var left []string
	files, _ := os.ReadDir(s.Dir)
	for _, file := range files {
		left = append(left, file.Name())
	}
	if !slices.Equal(left, want) {
		t.Errorf("left %q, want %q", left, want)
	}
}

func TestWritersShareAStore(t *testing.T) {
	s := job.Store{Dir: t.TempDir(), MaxBytes: 500}
	var writers errgroup.Group
	for range 4 {
		writers.Go(func() error {
			for sweeps := range 20 {
				if _, err := s.Put(key, sweeps, "x", ofSize(100)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := writers.Wait(); err != nil {
		t.Fatal(err)
	}
	if entries, _ := s.List(); len(entries) == 0 || len(entries) > 5 {
		t.Errorf("%d entries of 100 bytes under a cap of 500", len(entries))
	}
}
