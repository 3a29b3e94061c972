package gibbs

import (
	"math"
	"testing"
)

// The count is the whole process's, and the runtime allocates now and then. So
// identical chains make the same moves: an allocation of a move shows in all.
func TestMovesAllocateNothing(t *testing.T) {
	for _, p := range variedProblems(t) {
		twins := []*Mallows{NewMallows(p.data, p.model, 1, 0), NewMallows(p.data, p.model, 1, 0), NewMallows(p.data, p.model, 1, 0)}
		for _, move := range p.allMoves() {
			allocations := math.Inf(1)
			for _, c := range twins {
				allocations = min(allocations, testing.AllocsPerRun(1, func() {
					for i := range 5 * p.data.NumESDs() {
						c.Apply(move, i%p.data.NumESDs())
					}
				}))
			}
			if allocations > 0 {
				t.Errorf("%s: %s allocates %v times", p.name, moveNames[move], allocations)
			}
		}
	}
}

// Only the history grows, and that far less often than once a sweep.
func TestSweepAllocatesNothing(t *testing.T) {
	for _, p := range variedProblems(t) {
		p.model.BurnIn = math.MaxInt
		if allocations := testing.AllocsPerRun(fullUpdatePeriod, NewMallows(p.data, p.model, 1, 0).Sweep); allocations > 0 {
			t.Errorf("%s: a sweep allocates %v times", p.name, allocations)
		}
	}
}

func BenchmarkSweep(b *testing.B) {
	thesis, _ := simulate(clearScript(thesisModel(12, 6)), newRand(), 100, 1)
	thesis.model.EventTypes, thesis.model.ParticipantTypes = 25, 30
	thesisMoves := thesis
	thesisMoves.model = thesis.model.thesisMoves()
	extended, _ := simulate(clearScript(extendedModel(12)), newRand(), 100, 3)
	extended.model.EventTypes = 25
	run := func(name string, p problem) {
		b.Run(name, func(b *testing.B) {
			c := sweep(NewMallows(p.data, p.model, 1, 0), 20)
			b.ReportAllocs()
			for b.Loop() {
				c.Sweep()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(p.data.Steps)), "ns/step")
		})
	}
	run("extended", extended)
	run("thesis", thesis)
	run("thesis-moves", thesisMoves)
	run("thesis-elliptical", thesis.withGaussians(b, false))
	run("thesis-component-wise", thesis.withGaussians(b, true))
}
