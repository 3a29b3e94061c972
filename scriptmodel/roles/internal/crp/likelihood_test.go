package crp

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func randomModel(rng *rand.Rand) Model {
	prior := func() float64 { return math.Exp(3 * rng.NormFloat64()) }
	return Model{Alpha: prior(), Beta: prior(), Stop: prior(), Go: prior(), Base: []float64{0.4, 0.3, 0.2, 0.1}, Uniform: rng.IntN(2) == 0, Power: 1}
}

// randomVerb has repeats within a use, and arguments with no filler.
func randomVerb(rng *rand.Rand, keys int) Verb {
	verb := Verb{Uses: 1 + rng.IntN(8), Keys: make([]Key, keys)}
	for k := range verb.Keys {
		verb.Keys[k].Name = strconv.Itoa(k)
		for range 1 + rng.IntN(5) {
			verb.Keys[k].Arguments = append(verb.Keys[k].Arguments, Argument{Use: rng.IntN(verb.Uses), Filler: rng.IntN(5) + NoFiller})
		}
	}
	return verb
}

// sequential tells the generative story one draw at a time, each from its
// predictive distribution. It uses no gamma function.
func sequential(m Model, verb Verb, keys []int) float64 {
	var logP, present, stops, goes, arguments, filled float64
	draw := func(weight, total float64) { logP += math.Log(weight / total) }
	keyCount, fillerCount := map[int]float64{}, map[int]float64{}
	learn := 1.0
	if m.Uniform {
		learn = 0
	}
	for use := range verb.Uses {
		inUse := 0
		for _, k := range keys {
			for _, a := range verb.Keys[k].Arguments {
				if a.Use != use {
					continue
				}
				if inUse++; inUse > 1 {
					draw(m.Go+goes, m.Stop+m.Go+stops+goes)
					goes++
				}
				draw(1+learn*keyCount[k], float64(len(keys))+learn*arguments)
				keyCount[k]++
				arguments++
				if a.Filler != NoFiller {
					draw(m.Beta*m.Base[a.Filler]+fillerCount[a.Filler], m.Beta+filled)
					fillerCount[a.Filler]++
					filled++
				}
			}
		}
		if seen := float64(use); inUse == 0 {
			draw(1+learn*(seen-present), 2+learn*seen)
		} else {
			draw(1+learn*present, 2+learn*seen)
			draw(m.Stop+stops, m.Stop+m.Go+stops+goes)
			present++
			stops++
		}
	}
	return logP
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-7 }

func TestTheCollapsedLikelihoodIsTheSequentialOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		s := scorer{randomModel(rng), randomVerb(rng, 5)}
		keys := rng.Perm(5)
		a, b := keys[:2], keys[2:3+rng.IntN(3)]
		if got, want := s.newRole(b...).logLikelihood, sequential(s.Model, s.verb, b); !near(got, want) {
			t.Fatalf("keys %v of %+v: the likelihood is %v, want %v", b, s, got, want)
		}
		want := sequential(s.Model, s.verb, slices.Concat(a, b)) - sequential(s.Model, s.verb, a) - sequential(s.Model, s.verb, b)
		if got := s.gain(s.newRole(a...), s.newRole(b...)); !near(got, want) {
			t.Fatalf("keys %v and %v of %+v: the gain is %v, want %v", a, b, s, got, want)
		}
	}
}
