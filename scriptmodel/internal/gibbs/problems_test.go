package gibbs

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// spell encodes ESDs of steps such as "abX1": a small letter is a word, a capital
// from X on is a mention's head, and a digit from 1 is the name of an example.
func spell(esds ...string) *Data {
	data := &Data{Starts: []int{0}}
	for _, esd := range esds {
		for text := range strings.FieldsSeq(esd) {
			step := Step{Seed: NoSeed}
			for _, r := range text {
				switch {
				case r >= 'a':
					step.Words = append(step.Words, int(r-'a'))
					data.NumWords = max(data.NumWords, int(r-'a')+1)
				case r >= 'X':
					step.Heads = append(step.Heads, int(r-'X'))
					data.NumHeads = max(data.NumHeads, int(r-'X')+1)
				case r >= '1':
					step.Seed = int(r - '1')
					data.NumSeeds = max(data.NumSeeds, step.Seed+1)
				}
			}
			data.Steps = append(data.Steps, step)
		}
		data.Starts = append(data.Starts, len(data.Steps))
	}
	return data
}

// thesisModel has priors that all differ, so that taking one for another shows.
func thesisModel(events, participants int) Model {
	return Model{
		EventTypes: events, ParticipantTypes: participants,
		Realization: Beta{0.9, 0.4}, Participation: Beta{0.5, 0.8},
		Words: WordPrior{Symmetric: 0.3}, Heads: WordPrior{Symmetric: 0.2},
		Rho0: 0.8, Nu0: 2.5, Relabel: true,
	}
}

func extendedModel(events int) Model {
	m := thesisModel(events, 0)
	m.Repetition = Beta{0.6, 1.1}
	return m
}

func (m Model) unordered() Model   { m.Unordered, m.Relabel = true, false; return m }
func (m Model) fixed() Model       { m.FixedParticipants = true; return m }
func (m Model) thesisMoves() Model { m.ThesisMoves, m.Relabel = true, false; return m }

// overlappingFeatures gives words features of their own, shared ones, and none.
func overlappingFeatures(size int) [][]int32 {
	features := make([][]int32, size)
	for word := range size - 1 {
		pair := int32(word / 2)
		features[word] = []int32{3 * pair, 3*pair + 1}
		if word%2 == 0 {
			features[word] = append(features[word], 3*pair+2)
		}
	}
	return features
}

// withGaussians gives both vocabularies a logistic-normal prior.
func (p problem) withGaussians(t testing.TB, componentWise bool) problem {
	t.Helper()
	prior := func(features [][]int32, scale float64) WordPrior {
		gaussian, err := NewGaussian(features)
		if err != nil {
			t.Fatal(err)
		}
		if componentWise {
			gaussian.UseSimSets(0.3)
		}
		return WordPrior{Gaussian: gaussian, Scale: scale}
	}
	p.wordFeatures, p.headFeatures = overlappingFeatures(p.data.NumWords), overlappingFeatures(p.data.NumHeads)
	p.model.Words, p.model.Heads = prior(p.wordFeatures, 3), prior(p.headFeatures, 2)
	return p
}

// variedProblems are too large to enumerate, and reach every branch of the joint.
func variedProblems(t testing.TB) []problem {
	cast := spell("aX1 bXY cZ d2", "abaXX cY2 -", "dZYX", "a1 cX bY bZ1 aX", "eX a")
	distinct := spell("aX bXY cZ d", "aXZ cY -", "dZYX", "a cX bY")
	// Its longest step and run have more words than the sampler keeps tables for.
	wordy := spell("ab1 aab1 c2 cd - d e2", strings.Repeat("abcab", 6)+" e", strings.Repeat("ab a1 cc d ", window/2), "e3")
	return []problem{
		{name: "thesis", data: cast, model: thesisModel(6, 4)},
		{name: "thesis moves", data: cast, model: thesisModel(6, 4).thesisMoves()},
		{name: "unordered", data: cast, model: thesisModel(6, 4).unordered()},
		{name: "fixed participants", data: distinct, model: thesisModel(5, 3).fixed()},
		{name: "more types than a machine word has bits", data: distinct, model: thesisModel(70, 3)},
		{name: "extended", data: wordy, model: extendedModel(5)},
		problem{name: "elliptical", data: cast, model: thesisModel(6, 4)}.withGaussians(t, false),
		problem{name: "component-wise", data: cast, model: thesisModel(6, 4)}.withGaussians(t, true),
		problem{name: "extended, elliptical", data: wordy, model: extendedModel(5)}.withGaussians(t, false),
	}
}

var moveNames = map[Move]string{
	Realize: "realize", Swap: "swap", Place: "place",
	ThesisEvents: "thesis events", ThesisInversions: "thesis inversions",
	Participants: "participants", Relabel: "relabel", Dispersion: "dispersion", WordPriors: "word priors",
}

// labelMoves lists the moves that can change this problem's labels or orderings.
func (p problem) labelMoves() []Move {
	moves := []Move{Realize, Swap, Place, Relabel}
	if p.model.Repetition.Yes == 0 {
		moves = append(moves, ThesisEvents, ThesisInversions)
	}
	if p.model.ParticipantTypes > 0 && !p.model.FixedParticipants {
		moves = append(moves, Participants)
	}
	return moves
}

func (p problem) allMoves() []Move {
	return slices.Concat(p.labelMoves(), []Move{Dispersion, WordPriors})
}

func (p problem) restore(t testing.TB, s State) *Mallows {
	c, err := RestoreMallows(p.data, p.model, s)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// reseeded returns the state with a new generator.
func reseeded(s State, rng *rand.Rand) State {
	s.Generator = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64([]byte("pcg:"), rng.Uint64()), rng.Uint64())
	return s
}

func newRand() *rand.Rand { return rand.New(rand.NewPCG(2013, 7)) }

func sweep(c *Mallows, times int) *Mallows {
	for range times {
		c.Sweep()
	}
	return c
}

// tolerance is in Monte Carlo standard errors. It is wide because the tests make
// thousands of comparisons.
const tolerance = 5

// effort is the size of a Monte Carlo sample, which is smaller under -short.
func effort(n int) int {
	if testing.Short() {
		return n / 8
	}
	return n
}
