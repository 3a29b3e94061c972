package baselines

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// maxSteps bounds the table that compares every two steps, and maxWords those
// that compare every two words.
const maxSteps, maxWords = 4000, 4000

// R10 learns events and their order in the style of Regneri, Koller and Pinkal
// (2010). It aligns all ESDs, at a cost that falls with the WordNet similarity
// of predicates and participants, and turns the columns into a temporal script
// graph: it drops the columns of one step, whose steps get no event, and merges
// similar nodes where no cycle results. An event is before another if a path
// leads from it to the other, so some pairs have no order.
//
// It takes at most 4,000 steps, with as many different predicate words or nouns.
func R10(src corpus.Source) (*scriptmodel.Result, error) {
	return run(src, (*reading).aligned)
}

func (t *reading) aligned() (scriptmodel.Grouping, error) {
	const fix = "use a part of it, such as Corpus.Head gives"
	if len(t.steps) > maxSteps {
		return scriptmodel.Grouping{}, fmt.Errorf("the corpus has %d steps, and alignment takes at most %d: %s", len(t.steps), maxSteps, fix)
	}
	if n := max(len(t.vocabulary(predicate).words), len(t.vocabulary((*text.Step).Heads).words)); n > maxWords {
		return scriptmodel.Grouping{}, fmt.Errorf("the corpus has %d different words of one kind, and alignment takes at most %d: %s", n, maxWords, fix)
	}
	return t.byAlignment(t.similarities(tuned), tuned), nil
}

func (t *reading) byAlignment(similarity [][]float64, s settings) scriptmodel.Grouping {
	g := newGraph(aligner{similarity, s.GapCost}.alignAll(t.esds), t.esds)
	g.mergeSimilar(similarity, s.MergeAbove)
	l := t.grouping("R10-style", g.nodes)
	l.Before = func(a, b int) bool { return g.before(a-1, b-1) }
	return l
}
