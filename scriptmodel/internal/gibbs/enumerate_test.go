package gibbs

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
)

// A space lists every discrete state of a tiny problem.
type space struct {
	states    []State
	index     map[string]int
	logLabels []float64

	// A fact, such as "step 2 has type 0", is what a test compares frequencies of.
	facts   []fact
	factsOf [][]int32 // by state
}

type fact struct {
	format string
	a, b   int
}

func (f fact) String() string { return fmt.Sprintf(f.format, f.a, f.b) }

// enumerate varies the orderings and all labels of the base state.
func enumerate(p problem, base State) *space {
	states := []State{{Rho: base.Rho, Eta: base.Eta, Xi: base.Xi}}
	for d := range p.data.NumESDs() {
		var longer []State
		for _, order := range combin.Permutations(p.model.EventTypes, p.model.EventTypes) {
			for _, events := range labellings(order, p.data.Starts[d+1]-p.data.Starts[d], p.model.Repetition.Yes > 0) {
				for _, s := range states {
					s.Orders, s.Events = slices.Concat(s.Orders, narrow(order)), slices.Concat(s.Events, events)
					longer = append(longer, s)
				}
			}
		}
		states = longer
	}
	for _, step := range p.data.Steps {
		choices := [][]int{step.Heads}
		if len(step.Heads) > 0 && !p.model.FixedParticipants {
			choices = combin.Permutations(p.model.ParticipantTypes, len(step.Heads))
		}
		var longer []State
		for _, types := range choices {
			for _, s := range states {
				s.Participants = slices.Concat(s.Participants, types)
				longer = append(longer, s)
			}
		}
		states = longer
	}

	sp := &space{states: states, index: map[string]int{}}
	ids := map[fact]int32{}
	for i, s := range states {
		sp.index[key(s)] = i
		sp.logLabels = append(sp.logLabels, p.logLabels(s))
		var holding []int32
		for _, f := range p.facts(s, sp.logLabels[i]) {
			id, known := ids[f]
			if !known {
				id = int32(len(sp.facts))
				ids[f], sp.facts = id, append(sp.facts, f)
			}
			holding = append(holding, id)
		}
		sp.factsOf = append(sp.factsOf, holding)
	}
	return sp
}

// labellings lists the ways to give steps types that follow the order.
func labellings(order []int, steps int, runs bool) [][]uint8 {
	if steps == 0 {
		return [][]uint8{nil}
	}
	var all [][]uint8
	for place, e := range order {
		rest := order[place+1:]
		if runs {
			rest = order[place:]
		}
		for _, tail := range labellings(rest, steps-1, runs) {
			all = append(all, append([]uint8{uint8(e)}, tail...))
		}
	}
	return all
}

// facts describes a state coarsely, to show a small bias, and finely, to show a
// wrong dependence. A sequence of types is written as digits after a leading 1.
func (p problem) facts(s State, logLabels float64) []fact {
	facts := []fact{{"the labels' log probability is in [%d, %d)", int(math.Floor(logLabels)), int(math.Floor(logLabels)) + 1}}
	for e, sum := range p.inversionSums(s) {
		facts = append(facts, fact{"type %d has %d inversions", e, sum})
	}
	for d, order := range slices.Collect(slices.Chunk(s.Orders, p.model.EventTypes)) {
		events := s.Events[p.data.Starts[d]:p.data.Starts[d+1]]
		facts = append(facts,
			fact{"ESD %d has the ordering %d", d, digits(order)},
			fact{"ESD %d has the events %d", d, digits(events)},
			fact{"ESD %d has %d runs", d, len(slices.Compact(slices.Clone(events)))})
	}
	for i, e := range s.Events {
		facts = append(facts, fact{"step %d has type %d", i, int(e)})
		for j := max(i-4, 0); j < i; j++ {
			if s.Events[j] == e {
				facts = append(facts, fact{"steps %d and %d share a type", j, i})
			}
		}
	}
	for m, t := range s.Participants {
		facts = append(facts, fact{"mention %d has type %d", m, t})
		for other := range m {
			if s.Participants[other] == t {
				facts = append(facts, fact{"mentions %d and %d share a type", other, m})
			}
		}
	}
	return facts
}

func digits(types []uint8) int {
	number := 1
	for _, e := range types {
		number = 10*number + int(e)
	}
	return number
}

func narrow(values []int) []uint8 {
	bytes := make([]uint8, len(values))
	for i, v := range values {
		bytes[i] = uint8(v)
	}
	return bytes
}

func key(s State) string { return string(s.Orders) + string(s.Events) + string(narrow(s.Participants)) }

func (sp *space) find(t *testing.T, s State) int {
	i, ok := sp.index[key(s)]
	if !ok {
		t.Fatalf("impossible state: orderings %v, events %v, participants %v", s.Orders, s.Events, s.Participants)
	}
	return i
}

// A posterior is an exact distribution over a space.
type posterior struct {
	*space
	cumulative []float64 // by state
	ofFact     []float64
}

// posterior normalizes the joint, given each type's factor by its inversions.
func (sp *space) posterior(p problem, logOrder func(e, inversions int) float64) posterior {
	known := map[[2]int]float64{}
	weights := slices.Clone(sp.logLabels)
	for i, s := range sp.states {
		for e, inversions := range p.inversionSums(s) {
			at := [2]int{e, inversions}
			if _, ok := known[at]; !ok {
				known[at] = logOrder(e, inversions)
			}
			weights[i] += known[at]
		}
	}
	return sp.normalized(weights)
}

// normalized takes over the log weight of each state.
func (sp *space) normalized(weights []float64) posterior {
	logTotal, ofFact := floats.LogSumExp(weights), make([]float64, len(sp.facts))
	for i := range weights {
		weights[i] = math.Exp(weights[i] - logTotal)
		for _, f := range sp.factsOf[i] {
			ofFact[f] += weights[i]
		}
	}
	return posterior{sp, floats.CumSum(weights, weights), ofFact}
}

func (post posterior) draw(rng *rand.Rand) int {
	return sort.SearchFloat64s(post.cumulative, rng.Float64()*post.cumulative[len(post.cumulative)-1])
}

// compare checks how often each fact holds in the visited states. Batches are
// independent and of one size. Visits within a batch may depend on each other,
// so a standard error comes from the spread of the batches where that is larger.
func (post posterior) compare(t *testing.T, batches [][]int) {
	t.Helper()
	// A rare fact's visits come in a few clumps, whose spread says little.
	const leastError = 50 // in visits
	shares := make([][]float64, len(post.facts))
	for f := range shares {
		shares[f] = make([]float64, len(batches))
	}
	for b, visits := range batches {
		for _, state := range visits {
			for _, f := range post.factsOf[state] {
				shares[f][b] += 1 / float64(len(visits))
			}
		}
	}
	visits := float64(len(batches) * len(batches[0]))
	worst, report := 0.0, ""
	for f, want := range post.ofFact {
		got, variance := stat.MeanVariance(shares[f], nil)
		standardError := max(math.Sqrt(max(variance/float64(len(batches)), want*(1-want)/visits)), leastError/visits)
		if off := math.Abs(got-want) / standardError; off > worst || math.IsNaN(off) {
			worst, report = off, fmt.Sprintf("%v in %.4f of visits, want %.4f", post.facts[f], got, want)
		}
	}
	t.Logf("%d states, %d facts; the worst is %.1f standard errors off: %s", len(post.states), len(post.facts), worst, report)
	if !(worst < tolerance) {
		t.Fail()
	}
}
