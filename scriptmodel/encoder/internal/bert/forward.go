package bert

import (
	"context"
	"io"
	"math"

	"github.com/scriptmodel/toolkit/scriptmodel/encoder/internal/kernel"
)

// A Pass is one goroutine's working memory for running a model.
type Pass struct {
	*Model
	embeddings rowReader
	// These have a row for each token of the batch. Texts are not padded.
	state, query, key, value, attended, wide, update kernel.Matrix
	// These serve one head on one text.
	scores, mixed kernel.Matrix
	packed        kernel.Packed
}

// NewPass returns a pass that reads embeddings from the file that m came from.
func (m *Model) NewPass(file io.ReaderAt) *Pass {
	return &Pass{Model: m, embeddings: rowReader{file: file}}
}

// Run returns, for each text, the last layer's vectors: a row for each token.
// They are valid until the next call. The token ids and the texts' lengths must
// be within the config's bounds.
func (p *Pass) Run(ctx context.Context, texts [][]int32) ([]*kernel.Matrix, error) {
	states := p.embed(texts)
	if p.embeddings.err != nil {
		return nil, p.embeddings.err
	}
	tokens, _ := p.state.Dims()
	for i := range p.layers {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		l := &p.layers[i]
		l.query.apply(&p.query, &p.state)
		l.key.apply(&p.key, &p.state)
		l.value.apply(&p.value, &p.state)
		p.attended.Reset(tokens, p.config.Hidden)
		first := 0
		for _, text := range texts {
			p.attend(first, len(text))
			first += len(text)
		}
		l.attended.apply(&p.update, &p.attended)
		p.addUpdate(l.attentionNorm)

		l.expand.apply(&p.wide, &p.state)
		for row := range tokens {
			p.functions.GELU(p.wide.Row(row))
		}
		l.contract.apply(&p.update, &p.wide)
		p.addUpdate(l.outputNorm)
	}
	return states, nil
}

func (l *linear) apply(out, in *kernel.Matrix) { out.Mul(in, &l.weight, l.bias) }

// embed fills the state, and returns each text's part of it.
func (p *Pass) embed(texts [][]int32) []*kernel.Matrix {
	tokens, hidden := 0, p.config.Hidden
	for _, text := range texts {
		tokens += len(text)
	}
	p.state.Reset(tokens, hidden)
	p.update.Reset(tokens, hidden)
	states := make([]*kernel.Matrix, len(texts))
	row := 0
	for i, text := range texts {
		states[i] = p.state.View(row, 0, len(text), hidden)
		for position, id := range text {
			p.embeddings.read(p.state.Row(row), p.words, int(id)*hidden)
			kernel.Add(p.state.Row(row), p.firstType)
			p.embeddings.read(p.update.Row(row), p.positions, position*hidden)
			row++
		}
	}
	p.addUpdate(p.norm)
	return states
}

// attend sets softmax(Q Kᵀ / √d) V, head by head, for the n tokens of one text.
func (p *Pass) attend(first, n int) {
	d := p.config.Hidden / p.config.Heads
	scale := float32(1 / math.Sqrt(float64(d)))
	for col := 0; col < p.config.Hidden; col += d {
		p.packed.SetTransposed(p.key.View(first, col, n, d))
		p.scores.Mul(p.query.View(first, col, n, d), &p.packed, nil)
		for i := range n {
			p.functions.Softmax(p.scores.Row(i), scale)
		}
		p.packed.Set(p.value.View(first, col, n, d))
		p.mixed.Mul(&p.scores, &p.packed, nil)
		for i := range n {
			copy(p.attended.Row(first + i)[col:], p.mixed.Row(i))
		}
	}
}

// addUpdate sets the state to LayerNorm(state + update).
func (p *Pass) addUpdate(n norm) {
	tokens, _ := p.state.Dims()
	for i := range tokens {
		kernel.Add(p.state.Row(i), p.update.Row(i))
		kernel.LayerNorm(p.state.Row(i), n.gain, n.bias, p.config.Epsilon)
	}
}
