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
