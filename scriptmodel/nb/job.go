package nb

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/nb/internal/store"
)

// A checkpoint is a result that a sampler can go on from.
type checkpoint interface {
	Sweeps() int
	Save(path string) error
}

// A resumable is the sampler of any model. Its key is a hash, in hexadecimal,
// of all that decides the result but the number of sweeps.
type resumable[R checkpoint] interface {
	Key() string
	Sweeps() int
	Resume(R) error
	Result() R
}

// A job is one fit that goes through the store.
type job[R checkpoint] struct {
	label   string
	sampler resumable[R]
	until   int
	load    func(path string) (R, error)
	// sweep runs the sampler to until, and calls report between sweeps with
	// anything worth adding to the progress line.
	sweep func(ctx context.Context, report func(detail string)) error
	// current tells whether a stored result has today's gold labels and notes,
	// which the key leaves out. If it is nil, results are always estimated anew.
	current func(R) bool

	store    store.Store
	from     int         // the sweeps that came from the store
	interim  store.Entry // the last checkpoint that nobody asked for
	warnings string
}

// betweenCheckpoints bounds what is lost when a kernel dies.
const betweenCheckpoints = 30 * time.Second

// fit does the job with a progress bar. An interrupt ends the cell.
func (j *job[R]) fit() R {
	ctx, release := untilInterrupt()
	defer release()
	b := newBar(j.label)
	j.store = Must(openStore())
	result, done := j.restore()
	if !done {
		b.update(j.from, j.until, " sweeps")
		err := j.advance(ctx, betweenCheckpoints, func(detail string) { b.update(j.sampler.Sweeps(), j.until, " sweeps"+detail) })
		if ctx.Err() == nil {
			Check(err)
		}
		result = j.sampler.Result()
		stored := j.keep(result)
		if ctx.Err() != nil {
			b.finish(j.outcome())
			stop(j.interruption(stored))
		}
	}
	b.finish(j.outcome())
	return result
}

// restore moves the sampler to the nearest stored sweep. If no work is left, it
// returns the result.
func (j *job[R]) restore() (result R, done bool) {
	entries, _ := j.store.Earlier(j.sampler.Key(), j.until) // keep reports a store that is out of order
	for _, entry := range entries {
		stored, err := j.resume(entry)
		if err == nil {
			entry.Touch()
			j.from = entry.Sweeps
			return stored, j.from == j.until && j.current != nil && j.current(stored)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			j.warnings += fmt.Sprintf(" The stored fit of %d sweeps could not be used, and was dropped.", entry.Sweeps)
			_ = entry.Remove() // if it stays, it is passed over again
		}
	}
	return result, false
}

func (j *job[R]) resume(entry store.Entry) (R, error) {
	stored, err := j.load(entry.Path)
	if err != nil {
		return stored, err
	}
	if stored.Sweeps() != entry.Sweeps {
		return stored, errors.New("its name and its content differ")
	}
	return stored, j.sampler.Resume(stored)
}

// advance does the sweeps that are left, with a checkpoint at every interval.
func (j *job[R]) advance(ctx context.Context, interval time.Duration, report func(detail string)) error {
	saved := time.Now()
	return j.sweep(ctx, func(detail string) {
		report(detail)
		if time.Since(saved) >= interval && j.sampler.Sweeps() < j.until && ctx.Err() == nil {
			// If this fails, so will keep, which says why.
			if entry, err := j.put(j.sampler.Result()); err == nil {
				j.interim = entry
			}
			saved = time.Now()
		}
	})
}

// keep stores a result. If it cannot, the user is told and still gets the fit.
func (j *job[R]) keep(result R) (stored bool) {
	_, err := j.put(result)
	if err != nil {
		j.warnings += fmt.Sprintf(" The fit was not stored: %v. See %s and %s.", err, storeVariable, capVariable)
	}
	return err == nil
}

func (j *job[R]) put(result R) (store.Entry, error) {
	entry, err := j.store.Put(j.sampler.Key(), result.Sweeps(), j.label, result.Save)
	if err == nil && j.interim.Path != "" && j.interim.Path != entry.Path {
		_ = j.interim.Remove() // or else the cap will
	}
	return entry, err
}

func (j *job[R]) outcome() string {
	text := fmt.Sprintf("%d sweeps", j.sampler.Sweeps())
	switch j.from {
	case 0:
	case j.until:
		text += ", from the store"
	default:
		text += fmt.Sprintf(", going on from sweep %d", j.from)
	}
	return text + "." + j.warnings
}

func (j *job[R]) interruption(stored bool) string {
	text := fmt.Sprintf("Interrupted after %d of %d sweeps.", j.sampler.Sweeps(), j.until)
	if stored {
		text += fmt.Sprintf(" They are stored: run the cell again to go on, or ask for %d sweeps to see them.", j.sampler.Sweeps())
	}
	return text
}
