package job_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// GoNB kills a cell five seconds after an interrupt, and a large script takes longer to estimate.
func TestAnInterruptStoresTheChainsWithoutEstimatingAScript(t *testing.T) {
	s, err := scriptmodel.NewSampler(datasets.Coffee, scriptmodel.Default())
	if err != nil {
		t.Fatal(err)
	}
	fit := &job.Stored{Store: job.Store{Dir: t.TempDir()}, Sampler: s, Until: 5000}
	ctx, cancel := context.WithCancel(t.Context())
	if err := fit.Advance(ctx, job.Interval, func(scriptmodel.Progress) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	entries, err := fit.Store.List()
	if err != nil || len(entries) != 1 {
		t.Fatal(entries, err)
	}
	var saved map[string]any
	if _, err := (envelope.Format{Kind: "model", Version: math.MaxInt}).Load(entries[0].Path, &saved); err != nil {
		t.Fatal(err)
	}
	if saved["chains"] == nil || saved["script"] != nil {
		t.Errorf("has chains: %v; has a script: %v", saved["chains"] != nil, saved["script"] != nil)
	}
}

func TestTheStoreLacksOtherColumnsThatTheResultHas(t *testing.T) {
	c, err := datasets.Coffee.Load()
	if err != nil {
		t.Fatal(err)
	}
	c.Columns = []corpus.Column{{Name: "email"}}
	for d := range c.ESDs {
		c.ESDs[d].Values = []string{"someone@example.org"}
	}
	store, cfg := job.Store{Dir: t.TempDir()}, scriptmodel.Default().Until(5)
	if _, err := job.Fit(t.Context(), store, c, cfg, true); err != nil {
		t.Fatal(err)
	}
	entries, _ := store.List()
	if stored, err := scriptmodel.Load(entries[0].Path); err != nil || stored.Corpus().Columns != nil || stored.Corpus().ESDs[0].Values != nil {
		t.Errorf("the store has the column, or the error %v", err)
	}
	s, err := scriptmodel.NewSampler(c, cfg)
	if err != nil {
		t.Fatal(err)
	}
	if r := (&job.Stored{Store: store, Sampler: s, Until: cfg.Iterations}).Restore(); r == nil || r.Assignments().Col("email").Err != nil {
		t.Error("the stored fit is not used, or lacks the column")
	}
}
