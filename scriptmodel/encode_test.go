package scriptmodel_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestLongWriteUpsGetMoreEvents(t *testing.T) {
	const events = 45
	rng, c := rand.New(rand.NewPCG(1, 2)), &corpus.Corpus{}
	for d := range 15 {
		esd := corpus.ESD{ID: fmt.Sprint(d)}
		for e := range events {
			if word := string(rune('一' + e)); rng.Float64() < 0.8 {
				esd.Steps = append(esd.Steps, corpus.Step{Text: word, Gold: word})
			}
		}
		c.ESDs = append(c.ESDs, esd)
	}
	r := fit(t, c, scriptmodel.Default())
	if f1 := r.Metrics().Col("f1").Float()[0]; f1 < 0.95 {
		t.Errorf("found %d of %d events, with B-cubed %.2f", r.Events().Nrow(), events, f1)
	}
}
