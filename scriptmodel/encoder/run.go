package encoder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/scriptmodel/encoder/internal/bert"
)

// batchTokens is enough rows to pay for fetching the weights from memory, and
// few enough that they stay in the second-level cache.
const batchTokens = 192

// A job is one input of the model, and the requests that its output answers.
type job struct {
	ids      []int32
	requests []*request
}

// run gives each request its vector.
func (e *Encoder) run(ctx context.Context, requests []*request, options Options) error {
	progress := tally{report: options.Progress, total: len(requests)}
	progress.add(0)
	jobs, err := e.plan(ctx, requests)
	if err == nil {
		err = e.runBatches(ctx, batch(jobs), cmp.Or(max(0, options.Workers), runtime.GOMAXPROCS(0)), &progress)
	}
	if err != nil {
		return fmt.Errorf("encoder %s: %w", e.id.Name, err)
	}
	return nil
}

// plan makes a job of each whole text, and of each window that spans lie in.
func (e *Encoder) plan(ctx context.Context, requests []*request) ([]*job, error) {
	var texts []string
	byText := map[string][]*request{}
	var jobs []*job
	for _, r := range requests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if r.Start == wholeText {
			jobs = append(jobs, &job{e.reader.ids(r.Text), []*request{r}})
			continue
		}
		if byText[r.Text] == nil {
			texts = append(texts, r.Text)
		}
		byText[r.Text] = append(byText[r.Text], r)
	}
	for _, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tokens, byWindow := e.reader.allTokens(text), map[int]*job{}
		for _, r := range byText[text] {
			var window int
			window, r.from, r.to = e.reader.locate(r.span, tokens)
			if byWindow[window] == nil {
				byWindow[window] = &job{ids: e.reader.frame(tokens[window:])}
				jobs = append(jobs, byWindow[window])
			}
			byWindow[window].requests = append(byWindow[window].requests, r)
		}
	}
	return jobs, nil
}

func batch(jobs []*job) [][]*job {
	var batches [][]*job
	first, tokens := 0, 0
	for i, j := range jobs {
		if tokens += len(j.ids); tokens >= batchTokens || i == len(jobs)-1 {
			batches = append(batches, jobs[first:i+1])
			first, tokens = i+1, 0
		}
	}
	return batches
}

func (e *Encoder) runBatches(ctx context.Context, batches [][]*job, workers int, progress *tally) error {
	file, err := os.Open(e.weights.path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	model, err := e.weights.load(e.config, file)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(workers, len(batches)) {
		group.Go(func() error {
			pass := model.NewPass(file)
			for i := taken.Add(1); i <= int64(len(batches)); i = taken.Add(1) {
				answered, err := e.runBatch(ctx, pass, batches[i-1])
				if err != nil {
					return err
				}
				progress.add(answered)
			}
			return nil
		})
	}
	return group.Wait()
}

func (e *Encoder) runBatch(ctx context.Context, pass *bert.Pass, jobs []*job) (answered int, err error) {
	inputs := make([][]int32, len(jobs))
	for i, j := range jobs {
		inputs[i] = j.ids
	}
	outputs, err := pass.Run(ctx, inputs)
	if err != nil {
		return 0, err
	}
	for i, j := range jobs {
		for _, r := range j.requests {
			var vector []float32
			if r.Start == wholeText {
				vector = e.pooling.text(outputs[i])
			} else {
				vector = e.pooling.span(outputs[i], r.from, r.to)
			}
			if size := length(vector); math.IsNaN(size) || math.IsInf(size, 0) {
				return 0, errors.New("a vector is not finite, so the model's weights are damaged")
			}
			r.vector = vector
			answered++
		}
	}
	return answered, nil
}

// A tally passes the workers' progress on, one call at a time.
type tally struct {
	sync.Mutex
	report      func(done, total int)
	done, total int
}

func (t *tally) add(n int) {
	if t.report == nil {
		return
	}
	t.Lock()
	defer t.Unlock()
	t.done += n
	t.report(t.done, t.total)
}
