package encoder

import (
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// pooling says how the tokens' vectors become the text's. The chosen ways are
// joined end to end, in the order of the fields.
type pooling struct {
	First    bool `json:"pooling_mode_cls_token"`
	Max      bool `json:"pooling_mode_max_tokens"`
	Mean     bool `json:"pooling_mode_mean_tokens"`
	RootMean bool `json:"pooling_mode_mean_sqrt_len_tokens"`

	// These are read so that they can be refused.
	Weighted   bool `json:"pooling_mode_weightedmean_tokens"`
	Last       bool `json:"pooling_mode_lasttoken"`
	Named      any  `json:"pooling_mode"`
	WithPrompt bool `json:"include_prompt"`

	normalize bool
}

// readPooling follows modules.json. Without that file, sentence-transformers
// takes the mean and does not normalize.
func (e *Encoder) readPooling(f *folder) {
	p := &e.pooling
	p.Mean, p.WithPrompt = true, true
	var modules []struct{ Path, Type string }
	if !f.decode("modules.json", &modules) {
		return
	}
	var kinds []string
	for _, module := range modules {
		kinds = append(kinds, module.Type[strings.LastIndex(module.Type, ".")+1:])
	}
	p.normalize = slices.Equal(kinds, []string{"Transformer", "Pooling", "Normalize"})
	f.supports(p.normalize || slices.Equal(kinds, []string{"Transformer", "Pooling"}),
		"modules.json", "the modules are %q, and only Transformer, Pooling and Normalize are supported", kinds)
	if f.err != nil {
		return
	}
	name := path.Join(modules[1].Path, "config.json")
	f.supports(path.Clean(modules[0].Path) == "." && fs.ValidPath(name) && !strings.Contains(name, `\`),
		"modules.json", "the Transformer must be in the folder itself, and the Pooling below it")
	f.require(f.decode(name, p), "the folder has no %s, which modules.json names", name)
	if mode := p.Named; mode != nil { // It overrides the others, as in sentence-transformers.
		p.First, p.Max, p.Mean, p.RootMean = mode == "cls", mode == "max", mode == "mean", mode == "mean_sqrt_len_tokens"
		p.Weighted, p.Last = false, false
	}
	f.supports((p.First || p.Max || p.Mean || p.RootMean) && !p.Weighted && !p.Last, name, "only pooling by cls, max, mean or mean_sqrt_len_tokens is supported")
}

// of returns a request's vector from those of its text's tokens. A span's is always a mean.
func (p pooling) of(tokens *lanes.Matrix, r *request) (vector []float32) {
	n, cols := tokens.Dims()
	if r.Start != wholeText {
		n = r.to - r.from
		tokens, p = tokens.View(r.from, 0, n, cols), pooling{Mean: true, normalize: p.normalize}
	}
	if p.First {
		vector = append(vector, tokens.Row(0)...)
	}
	if p.Max {
		top := slices.Clone(tokens.Row(0))
		for i := 1; i < n; i++ {
			for j, x := range tokens.Row(i) {
				top[j] = max(top[j], x)
			}
		}
		vector = append(vector, top...)
	}
	if p.Mean {
		vector = append(vector, tokens.Mean(0, n)...)
	}
	if p.RootMean {
		mean := tokens.Mean(0, n)
		lanes.Scale(mean, float32(math.Sqrt(float64(n))))
		vector = append(vector, mean...)
	}
	if p.normalize {
		lanes.Normalize(vector)
	}
	return vector
}
