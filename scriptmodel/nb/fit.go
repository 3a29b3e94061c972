package nb

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// Fit returns what [scriptmodel.Fit] would, with live progress, and keeps it in
// the store (see [Stored]). A fit that is there is read back, and a longer one
// goes on from the nearest shorter one. Any other change to the steps or the
// settings makes a new fit.
//
// An interrupt stores the sweeps done and ends the cell.
func Fit(src corpus.Source, cfg scriptmodel.Config) *scriptmodel.Result {
	c := Must(load(src))
	return scriptJob(c, cfg, Must(scriptmodel.NewSampler(c, cfg))).fit()
}

func load(src corpus.Source) (*corpus.Corpus, error) {
	if src == nil {
		return nil, errors.New("there is no corpus: pass one such as datasets.Coffee or corpus.Files(path)")
	}
	return src.Load()
}

func scriptJob(c *corpus.Corpus, cfg scriptmodel.Config, s *scriptmodel.Sampler) *job[*scriptmodel.Result] {
	return &job[*scriptmodel.Result]{
		label:   fmt.Sprintf("%s, %s model", cmp.Or(c.Name, "corpus"), presetOf(cfg)),
		sampler: s,
		until:   cfg.Iterations,
		load:    scriptmodel.Load,
		sweep: func(ctx context.Context, report func(string)) error {
			return s.Run(ctx, cfg.Iterations, func(p scriptmodel.Progress) { report(fmt.Sprintf(", log joint %.0f", p.LogJoint)) })
		},
		current: func(r *scriptmodel.Result) bool { return sameCorpus(r.Corpus(), c) },
	}
}

func presetOf(cfg scriptmodel.Config) string {
	if cfg.Extended {
		return "default"
	}
	return "thesis"
}

// sameCorpus compares corpora as they are saved, where empty and nil are alike.
func sameCorpus(a, b *corpus.Corpus) bool {
	first, _ := json.Marshal(a) // a corpus holds only strings
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}
