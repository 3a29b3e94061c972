package script

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/mallows"
)

const maxGenerated = 100_000

// Generate draws n new ESDs from the script, by the story of the
// thesis's Figure 4.1, or by a walk if it branches or loops. A step is a bag of lemmas, already parsed, whose gold
// label is the name of the event that it was drawn from.
//
// Two things go beyond that story: a step is as long as a random real step of
// its event, and an ESD has at least one event.
func (s *Script) Generate(n int, seed uint64) (*corpus.Corpus, error) {
	if n < 1 || n > maxGenerated {
		return nil, fmt.Errorf("cannot generate %d write-ups: the number must be between 1 and %d", n, maxGenerated)
	}
	if len(s.Events) == 0 {
		return nil, errors.New("cannot generate write-ups from a script without events")
	}
	g := s.newGenerator(rand.New(rand.NewPCG(seed, 0)))
	c := &corpus.Corpus{Name: s.Text.Corpus.Name, Origin: "drawn at random from a fitted model"}
	for i := range n {
		c.ESDs = append(c.ESDs, corpus.ESD{ID: strconv.Itoa(i + 1), Steps: g.esd()})
	}
	return c, nil
}

type generator struct {
	rng    *rand.Rand
	events []eventGenerator
	heads  []wordGenerator // by participant type; none where nouns are an event's words
	nouns  map[string]bool
	walker *orderModel // nil for a plain list
}

type eventGenerator struct {
	name                    string
	realization, rho, again float64
	lengths                 []int
	words                   wordGenerator
	parts                   []Part
}

type wordGenerator struct {
	words []string
	draw  distuv.Categorical
}

func (w wordGenerator) next() string { return w.words[int(w.draw.Rand())] }

func (s *Script) newGenerator(rng *rand.Rand) *generator {
	g := &generator{rng: rng, nouns: map[string]bool{}}
	if !s.drawsParticipants() && s.branchesOrLoops() {
		g.walker = s.predictor().order
	}
	all := s.Text.Vocabulary(s.Text.Focus)
	for _, event := range s.Events {
		next := eventGenerator{
			name: event.Name, realization: event.Realization.Value,
			again: float64(event.Steps-event.ESDs) / float64(event.Steps),
		}
		if event.Rho != nil {
			next.rho = event.Rho.Value
		}
		if len(all.Values) > 0 {
			next.words = wordGenerator{all.Values, distuv.NewCategorical(event.distribution(all), rng)}
		}
		if s.drawsParticipants() {
			next.parts = event.Cast
		}
		g.events = append(g.events, next)
	}
	for i, e := range s.Assigned {
		if e > 0 {
			g.events[e-1].lengths = append(g.events[e-1].lengths, len(s.Text.Words(i)))
		}
	}
	for _, participant := range s.Participants {
		var nouns []string
		var counts []float64
		for _, head := range participant.Heads {
			nouns, counts = append(nouns, head.Word), append(counts, float64(head.Count))
			g.nouns[head.Word] = !s.drawsParticipants()
		}
		g.heads = append(g.heads, wordGenerator{nouns, distuv.NewCategorical(counts, rng)})
	}
	return g
}

// drawsParticipants reports whether nouns come from participant types, as in the
// thesis's model, and not from an event's own words.
func (s *Script) drawsParticipants() bool { return s.Text.Focus == text.Predicates }

// distribution returns the probability of each word of the corpus's vocabulary.
func (e Event) distribution(all *text.Vocabulary) []float64 {
	rest := 1.0
	for _, word := range e.Words {
		rest -= word.Probability
	}
	const least = 1e-12 // rounding can leave nothing
	p := slices.Repeat([]float64{max(rest, least) / float64(max(len(all.Values)-len(e.Words), 1))}, len(all.Values))
	for _, word := range e.Words {
		if id, ok := all.Find(word.Word); ok {
			p[id] = word.Probability
		}
	}
	return p
}

// occurring draws which events occur, of those from the first on.
func (g *generator) occurring(first int) []*eventGenerator {
	var present []*eventGenerator
	for e := first; e < len(g.events); e++ {
		if event := &g.events[e]; g.rng.Float64() < event.realization {
			present = append(present, event)
		}
	}
	return present
}

// someOccurring draws which events occur, given that one does. Trying until one
// does could take a million tries under a strong prior against events.
func (g *generator) someOccurring() []*eventGenerator {
	isFirst, noneYet := make([]float64, len(g.events)), 1.0
	for e, event := range g.events {
		isFirst[e] = noneYet * event.realization
		noneYet *= 1 - event.realization
	}
	first := int(distuv.NewCategorical(isFirst, g.rng).Rand())
	return append([]*eventGenerator{&g.events[first]}, g.occurring(first+1)...)
}

func (g *generator) esd() []corpus.Step {
	var steps []corpus.Step
	if g.walker != nil {
		for _, e := range g.walker.walk(g.rng) {
			steps = append(steps, g.step(&g.events[e-1]))
		}
		return steps
	}
	present := g.occurring(0)
	if len(present) == 0 {
		present = g.someOccurring()
	}
	var rho []float64
	for _, event := range present {
		rho = append(rho, event.rho)
	}
	for _, i := range (mallows.Model{Rho: rho[:len(rho)-1]}).Rand(g.rng) {
		for more := true; more && len(steps) < corpus.MaxStepsPerESD; more = g.rng.Float64() < present[i].again {
			steps = append(steps, g.step(present[i]))
		}
	}
	return steps
}

func (g *generator) step(e *eventGenerator) corpus.Step {
	var parse corpus.Parse
	for range e.lengths[g.rng.IntN(len(e.lengths))] {
		if word := e.words.next(); g.nouns[word] {
			parse.Participants = append(parse.Participants, word)
		} else {
			parse.Predicate = append(parse.Predicate, word)
		}
	}
	for _, p := range e.parts {
		if g.rng.IntN(len(e.lengths)) < p.Steps {
			parse.Participants = append(parse.Participants, g.heads[p.Participant-1].next())
		}
	}
	words := strings.Join(slices.Concat(parse.Predicate, parse.Participants), " ")
	return corpus.Step{Text: cmp.Or(words, "(no words)"), Parse: &parse, Gold: e.name}
}
