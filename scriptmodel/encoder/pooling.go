package encoder

import (
	"fmt"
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
func (e *Encoder) readPooling(f *folder) error {
	e.pooling = pooling{Mean: true, WithPrompt: true}
	var modules []struct{ Path, Type string }
	if found, err := f.decode("modules.json", &modules); !found {
		return err
	}
	var kinds []string
	for _, module := range modules {
		kinds = append(kinds, module.Type[strings.LastIndex(module.Type, ".")+1:])
	}
	e.pooling.normalize = slices.Equal(kinds, []string{"Transformer", "Pooling", "Normalize"})
	if !e.pooling.normalize && !slices.Equal(kinds, []string{"Transformer", "Pooling"}) {
		return unsupported("modules.json", "the modules are %q, and only Transformer, Pooling and Normalize are supported", kinds)
	}
	name := path.Join(modules[1].Path, "config.json")
	if path.Clean(modules[0].Path) != "." || !fs.ValidPath(name) || strings.Contains(name, `\`) {
		return unsupported("modules.json", "the Transformer must be in the folder itself, and the Pooling below it")
	}
	found, err := f.decode(name, &e.pooling)
	if err != nil {
		return err
	}
	if !found {
		return fmt.Errorf("the folder has no %s, which modules.json names", name)
	}
	if !e.pooling.settle() {
		return unsupported(name, "only pooling by cls, max, mean or mean_sqrt_len_tokens is supported")
	}
	return nil
}

// settle lets a named mode override the others, as in sentence-transformers,
// and reports whether the result is supported.
func (p *pooling) settle() bool {
	if name := p.Named; name != nil {
		p.First, p.Max, p.Mean, p.RootMean = name == "cls", name == "max", name == "mean", name == "mean_sqrt_len_tokens"
		p.Weighted, p.Last = false, false
	}
	return (p.First || p.Max || p.Mean || p.RootMean) && !p.Weighted && !p.Last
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
