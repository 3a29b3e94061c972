package edit

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// Questions returns up to n steps to ask about. Each is the one whose answer would
// most lower the regression's variance at the others, weighted by how unsure they
// are (Cohn 1996). The least sure steps would be a poor choice: they are odd, and
// tell nothing of the rest.
func Questions(s *script.Script, n int) []int {
	// mostCandidates bounds the work, which grows with their square. Past mostChosen, the least sure come first.
	const mostCandidates, mostChosen = 600, 200
	if s.Text.Log || n <= 0 {
		return nil
	}
	d, original := sampleDraft(s)
	candidates, doubts := d.candidates()
	if len(candidates) == 0 {
		return nil
	}
	pool, answered := numeric.EvenlySpaced(candidates, mostCandidates), numeric.EvenlySpaced(d.checkedSteps(), mostCandidates)
	v := newVariance(events.NewKernel(d.features, d.groups), pool, answered)
	for j, i := range pool {
		v.weights[j] = doubts[i]
	}
	var chosen []int
	for _, j := range v.choose(min(n, mostChosen, len(pool))) {
		chosen, doubts[pool[j]] = append(chosen, pool[j]), -1
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(doubts[b], doubts[a]) })
	chosen = append(chosen, candidates[:min(n, len(candidates))-len(chosen)]...)
	return numeric.Pick(original, chosen)
}

// sampleDraft is that of the text's sample. It also returns the index that each of its steps has in s.
func sampleDraft(s *script.Script) (d *draft, original []int) {
	for at := range s.Text.All() {
		original = append(original, at.Index)
	}
	original = text.OfSample(s.Text, original)
	part := &script.Script{Text: s.Text.Sample(), Events: s.Events, Assigned: numeric.Pick(s.Assigned, original)}
	if s.Confidence != nil {
		part.Confidence = numeric.Pick(s.Confidence, original)
	}
	if s.Grouped != nil {
		part.Grouped = numeric.Pick(s.Grouped, original)
	}
	for _, i := range s.Checked {
		if j, sampled := slices.BinarySearch(original, i); sampled {
			part.Checked = append(part.Checked, j)
		}
	}
	return newDraft(part), original
}

// Review is the table of [Questions], with an empty column for the answers and the steps on either side.
func Review(s *script.Script, n int) script.Table {
	steps := Questions(s, n)
	places := s.Text.Locate(steps)
	neighbour := func(name string, offset int) table.Cells {
		return table.Texts(name, func(row int) string {
			if all, j := s.Text.Corpus.ESDs[places[row].ESD].Steps, places[row].Place+offset; 0 <= j && j < len(all) {
				return all[j].Text
			}
			return ""
		})
	}
	rows := s.AssignmentsOf(steps)
	const afterName = 5
	rows.Columns = slices.Insert(rows.Columns, afterName, table.Texts("answer", func(int) string { return "" }), neighbour("before", -1), neighbour("after", 1))
	return rows
}

// candidates returns one step for each text in each group, unless one of them has
// been checked. Its doubt sums those of all that it stands for.
func (d *draft) candidates() (steps []int, doubts []float64) {
	const leastDoubt = 0.02
	type wordedAs struct{ group, wording int }
	first := map[wordedAs]int{}
	doubts = make([]float64, len(d.labels))
	for _, i := range d.checkedSteps() {
		first[wordedAs{d.groups[i], d.features.Steps[i].Wording}] = i
	}
	for i, step := range d.features.Steps {
		key := wordedAs{d.groups[i], step.Wording}
		if !d.isFree(i) || step.NonAnswer {
			continue
		}
		if _, met := first[key]; !met {
			first[key], steps = i, append(steps, i)
		}
		doubts[first[key]] += leastDoubt + 1 - d.confidence[i]
	}
	return steps, doubts
}

// A variance is the covariance of a regression's errors at some steps, with a weight for each.
type variance struct {
	*mat.Dense
	weights []float64
}

func newVariance(k *events.Kernel, steps, answered []int) variance {
	all := slices.Concat(answered, steps)
	v := variance{mat.DenseCopyOf(k.Matrix(all)), make([]float64, len(steps))}
	for range answered {
		v.observe(0)
		n, _ := v.Dims()
		v.Dense = v.Slice(1, n, 1, n).(*mat.Dense)
	}
	return v
}

// observe conditions on the answer about the j-th step.
func (v variance) observe(j int) {
	covariances := slices.Clone(v.RawRowView(j))
	total := covariances[j] + noise
	for i, covariance := range covariances {
		floats.AddScaled(v.RawRowView(i), -covariance/total, covariances)
	}
}

// choose picks n of the steps greedily.
func (v variance) choose(n int) (chosen []int) {
	weighted := make([]float64, len(v.weights))
	for range n {
		best, most := 0, -1.0
		for j := range v.weights {
			row := v.RawRowView(j)
			if gain := floats.Dot(floats.MulTo(weighted, row, v.weights), row) / (row[j] + noise); gain > most && !slices.Contains(chosen, j) {
				best, most = j, gain
			}
		}
		v.observe(best)
		chosen, v.weights[best] = append(chosen, best), 0
	}
	return chosen
}
