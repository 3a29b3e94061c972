package bert

import (
	"context"
	"io"
	"math"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// batchTokens is enough rows to pay for fetching the weights from memory, and
// few enough that they stay in the second-level cache.
const batchTokens = 192

// Run gives use each text's index and output, which has a row for each token and
// is valid during the call. Calls come from so many workers, or for 0 from all cores. The file
// is the one that m came from. Each text must have a token, and be within the config's bounds.
func (m *Model) Run(ctx context.Context, file io.ReaderAt, texts [][]int32, workers int, use func(int, *lanes.Matrix) error) error {
	bounds, tokens := []int{0}, 0
	for i, text := range texts {
		if tokens += len(text); tokens >= batchTokens || i == len(texts)-1 {
			bounds, tokens = append(bounds, i+1), 0
		}
	}
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(workers, len(bounds)-1) {
		group.Go(func() error {
			p := &pass{Model: m, embeddings: rowReader{file: file}}
			for batch := taken.Add(1); batch < int64(len(bounds)); batch = taken.Add(1) {
				first, end := bounds[batch-1], bounds[batch]
				output, err := p.run(ctx, texts[first:end])
				for i, row := first, 0; i < end && err == nil; i++ {
					_, cols := output.Dims()
					err = use(i, output.View(row, 0, len(texts[i]), cols))
					row += len(texts[i])
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// A pass is one goroutine's working memory for running a model.
type pass struct {
	*Model
	embeddings rowReader
	// These have a row for each token of the batch. Texts are not padded.
	state, query, key, value, attended, wide, update lanes.Matrix
	rounded                                          lanes.Rounded
	// These serve one head on one text.
	scores, mixed lanes.Matrix
	packed        lanes.Packed
}

func (p *pass) run(ctx context.Context, texts [][]int32) (*lanes.Matrix, error) {
	p.embed(texts)
	if p.embeddings.err != nil {
		return nil, p.embeddings.err
	}
	tokens, _ := p.state.Dims()
	for i := range p.layers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		l := &p.layers[i]
		p.apply(&l.query, &p.query, &p.state)
		p.apply(&l.key, &p.key, &p.state)
		p.apply(&l.value, &p.value, &p.state)
		p.attended.Reset(tokens, p.config.Hidden)
		first := 0
		for _, text := range texts {
			p.attend(first, len(text))
			first += len(text)
		}
		p.apply(&l.attended, &p.update, &p.attended)
		p.addUpdate(l.attentionNorm)

		p.apply(&l.expand, &p.wide, &p.state)
		for row := range tokens {
			lanes.GELU(p.wide.Row(row))
		}
		p.apply(&l.contract, &p.update, &p.wide)
		p.addUpdate(l.outputNorm)
	}
	if p.projection == nil {
		return &p.state, nil
	}
	p.apply(p.projection, &p.update, &p.state)
	return &p.update, nil
}

func (p *pass) apply(l *linear, out, in *lanes.Matrix) {
	if l.quantized == nil {
		out.Mul(in, &l.weight, l.bias)
		return
	}
	p.rounded.Set(in, l.input.gain, l.input.bias)
	out.MulRounded(&p.rounded, l.quantized, l.bias)
}

// embed fills the state.
func (p *pass) embed(texts [][]int32) {
	tokens, hidden := 0, p.config.Hidden
	for _, text := range texts {
		tokens += len(text)
	}
	p.state.Reset(tokens, hidden)
	p.update.Reset(tokens, hidden)
	row := 0
	for _, text := range texts {
		for position, id := range text {
			p.embeddings.read(p.state.Row(row), p.words, int(id)*hidden)
			if p.wordScales != nil {
				lanes.Scale(p.state.Row(row), p.wordScales[id])
			}
			lanes.Accumulate(p.state.Row(row), p.firstType)
			p.embeddings.read(p.update.Row(row), p.positions, position*hidden)
			row++
		}
	}
	p.addUpdate(p.norm)
}

// attend sets softmax(Q Kᵀ / √d) V, head by head, for the n tokens of one text.
func (p *pass) attend(first, n int) {
	d := p.config.Hidden / p.config.Heads
	scale := float32(1 / math.Sqrt(float64(d)))
	for col := 0; col < p.config.Hidden; col += d {
		p.packed.SetTransposed(p.key.View(first, col, n, d))
		p.scores.Mul(p.query.View(first, col, n, d), &p.packed, nil)
		p.scores.Softmax(scale)
		p.packed.Set(p.value.View(first, col, n, d))
		p.mixed.Mul(&p.scores, &p.packed, nil)
		for i := range n {
			copy(p.attended.Row(first + i)[col:], p.mixed.Row(i))
		}
	}
}

// addUpdate sets the state to LayerNorm(state + update).
func (p *pass) addUpdate(n norm) {
	tokens, _ := p.state.Dims()
	for i := range tokens {
		lanes.Accumulate(p.state.Row(i), p.update.Row(i))
		lanes.LayerNorm(p.state.Row(i), n.gain, n.bias, p.config.Epsilon)
	}
}
