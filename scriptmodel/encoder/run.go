package encoder

import (
	"context"
	"errors"
	"math"
	"os"
	"sync"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/bert/wordpiece"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// run gives each request its vector.
func (e *Encoder) run(ctx context.Context, requests []*request, options Options) error {
	var reporting sync.Mutex
	done := 0
	report := func(n int) {
		reporting.Lock()
		defer reporting.Unlock()
		if done += n; options.Progress != nil {
			options.Progress(done, len(requests))
		}
	}
	report(0)
	file, err := os.Open(e.weights.path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	model, err := e.weights.load(e.config, file)
	if err != nil {
		return err
	}
	inputs, answered := e.inputs(ctx, requests)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return model.Run(ctx, file, inputs, options.Workers, func(i int, output *lanes.Matrix) error {
		for _, r := range answered[i] {
			vector := e.pooling.of(output, r)
			if size := lanes.Length(vector); math.IsNaN(size) || math.IsInf(size, 0) {
				return errors.New("a vector is not finite, so the model's weights are damaged")
			}
			r.vector = vector
		}
		report(len(answered[i]))
		return nil
	})
}

// inputs returns what the model is to read, and the requests that each output answers.
// Neighbouring spans in one window of a text share an input. It stops early if ctx ends.
func (e *Encoder) inputs(ctx context.Context, requests []*request) (inputs [][]int32, answered [][]*request) {
	var tokens []wordpiece.Token
	last := 0
	for i := 0; i < len(requests) && ctx.Err() == nil; i++ {
		r, window := requests[i], 0
		if i == 0 || r.Text != requests[i-1].Text {
			tokens, last = e.reader.allTokens(r.Text), -1
		}
		if r.Start != wholeText {
			window, r.from, r.to = e.reader.locate(r.span, tokens)
		}
		if window != last {
			inputs, answered, last = append(inputs, e.reader.frame(tokens[window:])), append(answered, nil), window
		}
		answered[len(answered)-1] = append(answered[len(answered)-1], r)
	}
	return inputs, answered
}
