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

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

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
		err = e.runJobs(ctx, jobs, cmp.Or(max(0, options.Workers), runtime.GOMAXPROCS(0)), &progress)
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

func (e *Encoder) runJobs(ctx context.Context, jobs []*job, workers int, progress *tally) error {
	file, err := os.Open(e.weights.path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	model, err := e.weights.load(e.config, file)
	if err != nil {
		return err
	}
	inputs := make([][]int32, len(jobs))
	for i, j := range jobs {
		inputs[i] = j.ids
	}
	return model.Run(ctx, file, inputs, workers, func(i int, output *lanes.Matrix) error {
		for _, r := range jobs[i].requests {
			var vector []float32
			if r.Start == wholeText {
				vector = e.pooling.text(output)
			} else {
				vector = e.pooling.finish(output.Mean(r.from, r.to))
			}
			if size := lanes.Length(vector); math.IsNaN(size) || math.IsInf(size, 0) {
				return errors.New("a vector is not finite, so the model's weights are damaged")
			}
			r.vector = vector
		}
		progress.add(len(jobs[i].requests))
		return nil
	})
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
