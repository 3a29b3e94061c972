package job

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Stored is a fit that goes through a store. A store that fails does not stop it.
type Stored struct {
	Store   Store
	Label   string
	Sampler *scriptmodel.Sampler
	Until   int

	// From is the sweeps that came from the store, and Dropped those of each
	// entry that was damaged.
	From    int
	Dropped []int
	// Unsaved is why the last write to the store failed, or nil.
	Unsaved error

	key     string // hashing a large corpus is too slow for an interrupt's few seconds
	interim Entry  // the last checkpoint, which the next one makes needless
}

// Fit is [scriptmodel.Fit] by way of a store, which keeps the result if keep is
// set, and otherwise only the checkpoints of a fit that does not finish.
func Fit(ctx context.Context, store Store, src corpus.Source, cfg scriptmodel.Config, keep bool) (*scriptmodel.Result, error) {
	if store.Dir == "" {
		return scriptmodel.Fit(ctx, src, cfg)
	}
	s, err := scriptmodel.NewSampler(src, cfg)
	if err != nil {
		return nil, err
	}
	j := &Stored{Store: store, Sampler: s, Until: cfg.Iterations}
	result, entry := j.restore()
	if !keep {
		j.interim = entry
	}
	if result == nil {
		if err := j.Advance(ctx, Interval, nil); err != nil {
			return nil, err
		}
		if result = s.Result(); keep {
			j.Keep(result)
			return result, j.Unsaved
		}
	}
	return result, j.interim.Remove()
}

// Restore moves the sampler to the nearest stored sweep. If no work is left, it
// returns the result.
func (j *Stored) Restore() *scriptmodel.Result {
	result, _ := j.restore()
	return result
}

func (j *Stored) restore() (*scriptmodel.Result, Entry) {
	j.key = j.Sampler.Key()
	entries, _ := j.Store.Earlier(j.key, j.Until) // A write reports a store that is out of order.
	for _, entry := range entries {
		earlier, err := scriptmodel.Load(entry.Path)
		if err == nil && earlier.Sweeps() == entry.Sweeps && j.Sampler.Resume(earlier) == nil {
			entry.Touch()
			if j.From = entry.Sweeps; !isFinal(earlier, j.Sampler, j.Until) {
				return nil, entry
			}
			// The store lacks the input's other columns, which the sampler has.
			if result, err := j.Sampler.Adopt(earlier); err == nil {
				return result, entry
			}
		}
		if !errors.Is(err, fs.ErrNotExist) {
			j.Dropped = append(j.Dropped, entry.Sweeps)
			_ = entry.Remove() // If it stays, it is passed over again.
		}
	}
	return nil, Entry{}
}

// Advance does the sweeps that are left, with a checkpoint at every interval
// and when ctx ends.
func (j *Stored) Advance(ctx context.Context, interval time.Duration, progress func(scriptmodel.Progress)) error {
	return advance(ctx, j.Sampler, j.Until, interval, progress, func() error {
		j.put(j.Sampler.Save)
		return nil
	})
}

// Keep stores the sampler's result.
func (j *Stored) Keep(result *scriptmodel.Result) {
	j.put(result.Save)
	j.interim = Entry{}
}

func (j *Stored) put(save func(path string) error) {
	if j.key == "" {
		j.key = j.Sampler.Key()
	}
	var entry Entry
	if entry, j.Unsaved = j.Store.Put(j.key, j.Sampler.Sweeps(), j.Label, save); j.Unsaved != nil {
		return
	}
	if j.interim.Path != entry.Path {
		_ = j.interim.Remove() // Or else the cap will.
	}
	j.interim = entry
}
