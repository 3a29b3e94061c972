package gibbs

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/combin"
)

// A markovProblem is a tiny corpus with the joint of docs/model.md, written
// slowly and plainly. It shares no arithmetic with the chain.
type markovProblem struct {
	name    string
	model   *MarkovModel
	words   [][]int
	vectors [][]float32
}

const plainGamma, plainPower = 0.3, 0.7

// spellMarkov reads ESDs whose steps are words of the letters from a, or "-".
func spellMarkov(name string, types int, vectors [][]float32, esds ...string) markovProblem {
	p := markovProblem{name: name, vectors: vectors, model: &MarkovModel{
		Starts: []int{0}, EventTypes: types, Unordered: name == "unordered",
		Vectors:     func() [Spaces][][]float32 { return [Spaces][][]float32{nil, vectors} },
		Realization: Beta{0.7, 0.4}, Repetition: Beta{1, 2},
	}}
	for _, esd := range esds {
		for step := range strings.FieldsSeq(esd) {
			var words []int
			for _, letter := range strings.Trim(step, "-") {
				words = append(words, int(letter-'a'))
			}
			p.words = append(p.words, words)
		}
		p.model.Starts = append(p.model.Starts, len(p.words))
	}
	p.model.Bags = []*Bag{NewBag(p.words, plainGamma, plainPower)}
	return p
}

func markovProblems() []markovProblem {
	speakers := spellMarkov("speakers", 4, nil, "a b a c", "b a b")
	speakers.model.Classes, speakers.model.Ranges = []int{0, 1, 0, 1, 1, 0, 1}, []Range{{0, 2}, {2, 4}}
	return []markovProblem{
		spellMarkov("branches", 3, nil, "a bc d", "a e -", "ab"),
		spellMarkov("loops", 2, nil, "a b a b a ab", "b b a"),
		spellMarkov("unordered", 3, nil, "a b a", "b ac"),
		spellMarkov("vectors", 3, [][]float32{{2, 0.5}, {-1.5, 1}, {1.75, 0}, {-2, -1}, {-0.25, -0.5}}, "a b a", "- a"),
		speakers,
	}
}

func (p markovProblem) esds(events []uint8) (esds [][]uint8) {
	for d := range p.model.numESDs() {
		esds = append(esds, events[p.model.Starts[d]:p.model.Starts[d+1]])
	}
	return esds
}

// logUrn is the log probability of draws from Pólya's urn, one after another.
func logUrn(balls []float64, draws []int) (sum float64) {
	balls = slices.Clone(balls)
	for _, colour := range draws {
		sum += math.Log(balls[colour] / floats.Sum(balls))
		balls[colour]++
	}
	return sum
}

// logCounted is the bag, the occurrences and the transitions.
func (p markovProblem) logCounted(events []uint8) (sum float64) {
	all, types := slices.Concat(p.words...), p.model.EventTypes
	priors := make([]float64, slices.Max(all)+1)
	for _, word := range all {
		priors[word]++
	}
	for word, n := range priors {
		priors[word] = math.Pow(n, commonness)
	}
	floats.Scale(plainGamma*float64(len(priors))/floats.Sum(priors), priors)
	for e := range uint8(types) {
		var words, successors []int
		var tosses [coins][]int
		for i, step := range p.words {
			if events[i] == e {
				words = append(words, step...)
			}
		}
		for _, esd := range p.esds(events) {
			n := 0
			for j, own := range esd {
				if own == e {
					n, successors = n+1, append(successors, int(append(slices.Clone(esd), uint8(types))[j+1]))
				}
			}
			for coin := range min(n+1, coins) {
				tosses[coin] = append(tosses[coin], min(n-coin, 1))
			}
		}
		sum += plainPower * logUrn(priors, words)
		for coin, prior := range []Beta{p.model.Realization, p.model.Repetition, p.model.Repetition} {
			sum += occurrencePower * logUrn([]float64{prior.No, prior.Yes}, tosses[coin])
		}
		if !p.model.Unordered {
			sum += transitionPower * logUrn(slices.Repeat([]float64{transitionPrior}, types+1), successors)
		}
	}
	var firsts []int
	for _, esd := range p.esds(events) {
		firsts = append(firsts, int(esd[0]))
	}
	if !p.model.Unordered {
		sum += transitionPower * logUrn(slices.Repeat([]float64{transitionPrior}, types+1), firsts)
	}
	return sum
}

// logPrecedence sums a factor over every two types, given the powers of either order.
func (p markovProblem) logPrecedence(events []uint8, factor func(pair int, ahead, behind float64) float64) (sum float64) {
	if p.model.Unordered {
		return 0
	}
	powers := map[[2]int]float64{}
	for _, esd := range p.esds(events) {
		for j, b := range esd {
			for _, a := range esd[:j] {
				powers[[2]int{int(a), int(b)}] += math.Round(1024/math.Sqrt(float64(len(esd)))) / 1024
			}
		}
	}
	for a := range p.model.EventTypes {
		for b := range a {
			sum += factor(a*(a-1)/2+b, powers[[2]int{a, b}], powers[[2]int{b, a}])
		}
	}
	return sum
}

// logVectors takes each dimension for one draw from a normal distribution over all steps.
func (p markovProblem) logVectors(events []uint8, worth float64) (sum float64) {
	if p.vectors == nil {
		return 0
	}
	covariance := mat.NewSymDense(len(events), nil)
	for i := range events {
		for j := range i {
			if events[i] == events[j] {
				covariance.SetSym(i, j, worth)
			}
		}
		covariance.SetSym(i, i, 1)
	}
	var inverse mat.Dense
	_ = inverse.Inverse(covariance) // it is positive definite
	for k := range p.vectors[0] {
		var x []float64
		for _, vector := range p.vectors {
			x = append(x, float64(vector[k]))
		}
		column := mat.NewVecDense(len(x), x)
		sum -= vectorPower * (mat.Inner(column, &inverse, column) + math.Log(mat.Det(covariance))) / 2
	}
	return sum
}

func (p markovProblem) logJoint(s State) float64 {
	return p.logCounted(s.Events) + p.logVectors(s.Events, cmp.Or(s.Worth, worthAt(firstWorth))) + p.logPrecedence(s.Events, func(pair int, ahead, behind float64) float64 {
		theta := float64(s.Precedence[pair])
		return ahead*math.Log(2*theta) + behind*math.Log(2-2*theta)
	})
}

// posterior lists every labelling, with the chances and the worth summed out.
func (p markovProblem) posterior() posterior {
	sp, ids := &space{index: map[string]int{}}, map[fact]int32{}
	var weights []float64
	var choices []int
	for i := range p.words {
		own := p.model.ranges()[p.model.class(i)]
		choices = append(choices, own.End-own.First)
	}
	for i, types := range combin.Cartesian(choices) {
		for j := range types {
			types[j] += p.model.ranges()[p.model.class(j)].First
		}
		s, byWorth := State{Events: narrow(types)}, make([]float64, worths)
		for w := range byWorth {
			byWorth[w] = p.logVectors(s.Events, worthAt(w))
		}
		weight := p.logCounted(s.Events) + floats.LogSumExp(byWorth) + p.logPrecedence(s.Events, func(_ int, ahead, behind float64) float64 {
			return (ahead+behind)*math.Ln2 + mathext.Lbeta(ahead+1, behind+1)
		})
		facts := []fact{{"the log probability is in [%d, %d)", int(math.Floor(weight)), int(math.Floor(weight)) + 1}}
		for b := range types {
			for a := range b {
				if types[a] == types[b] {
					facts = append(facts, fact{"steps %d and %d share a type", a, b})
				}
			}
		}
		var holding []int32
		for _, f := range facts {
			if _, known := ids[f]; !known {
				ids[f], sp.facts = int32(len(sp.facts)), append(sp.facts, f)
			}
			holding = append(holding, ids[f])
		}
		sp.index[key(s)], sp.states, sp.factsOf, weights = i, append(sp.states, s), append(sp.factsOf, holding), append(weights, weight)
	}
	return sp.normalized(weights)
}

func TestMarkovSamplesEnumeratedPosterior(t *testing.T) {
	for _, p := range markovProblems() {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			post, batches := p.posterior(), make([][]int, 64)
			for stream := range batches {
				c := NewMarkov(p.model, 1, uint64(stream))
				for sweep := range 40 + effort(1500) {
					if c.Sweep(); sweep >= 40 {
						batches[stream] = append(batches[stream], post.find(t, State{Events: c.Events()}))
					}
				}
			}
			post.compare(t, batches)
		})
	}
}

func TestMarkovJointIsThePlainOneAndSurvivesRestoring(t *testing.T) {
	for _, p := range markovProblems() {
		c := NewMarkov(p.model, 2, 0)
		constant := c.LogJoint() - p.logJoint(c.State())
		for range 100 {
			restored, err := RestoreMarkov(p.model, c.State())
			if err != nil {
				t.Fatal(err)
			}
			c.Sweep()
			if restored.Sweep(); !reflect.DeepEqual(restored.State(), c.State()) {
				t.Fatalf("%s: a restored chain goes another way at sweep %d", p.name, c.Sweeps())
			}
			if got, want := c.LogJoint()-constant, p.logJoint(c.State()); !(math.Abs(got-want) < 1e-4) {
				t.Fatalf("%s: the log joint of %v is %v, want %v", p.name, c.Events(), got, want)
			}
		}
	}
}

func TestMarkovRefusesADamagedState(t *testing.T) {
	p := markovProblems()[3]
	for name, damage := range map[string]func(*State){
		"events":     func(s *State) { s.Events[0] = 3 },
		"precedence": func(s *State) { s.Precedence[0] = 1 },
		"worth":      func(s *State) { s.Worth = math.NaN() },
	} {
		s := NewMarkov(p.model, 1, 0).State()
		damage(&s)
		if _, err := RestoreMarkov(p.model, s); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("with damaged %s, got %v", name, err)
		}
	}
}
