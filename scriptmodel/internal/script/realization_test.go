package script

import (
	"fmt"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

func TestDoubtAboutLabelsWidensRealization(t *testing.T) {
	c, events := &corpus.Corpus{}, []int{}
	for d := range 40 {
		c.ESDs = append(c.ESDs, corpus.ESD{ID: fmt.Sprint(d), Steps: []corpus.Step{{Text: "start"}, {Text: "stop"}}})
		events = append(events, 1, 2+d%2)
	}
	read, err := text.Read(c, text.ContentWords)
	if err != nil {
		t.Fatal(err)
	}
	estimate := func(confidence float64) []Event {
		l := Labels{Events: events, Priors: Priors{Word: 1}, CoAssignment: [][]float64{{1, 0, 0}, {0, 1, 0.3}, {0, 0.3, 1}}}
		for range len(events) / 2 {
			l.Confidence = append(l.Confidence, 1, confidence)
		}
		return Estimate(read, l).Events
	}
	sure, doubted := estimate(1), estimate(0.7)
	if got, want := sure[1].Realization, Proportion(20.5, 20.5); got != want {
		t.Errorf("sure labels give %v, want Jeffreys's %v", got, want)
	}
	if got, plain := doubted[1].Realization, sure[1].Realization; got.Value != plain.Value || got.Low > plain.Low-0.1 || got.High < plain.High+0.1 {
		t.Errorf("doubted labels give %v, and sure ones %v", got, plain)
	}
	if got := doubted[0].Realization; got != sure[0].Realization || got.High != 1 {
		t.Errorf("an event of every write-up has %v", got)
	}
}
