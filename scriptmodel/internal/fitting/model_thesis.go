package fitting

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// The thesisModel is that of Frermann (2013). Its result is the last state of the best chain.
type thesisModel struct{}

func (thesisModel) read(src corpus.Source, _ Settings) (*text.Text, error) {
	return text.Read(src, text.Predicates)
}

func (thesisModel) wordKinds() []wordnet.POS { return []wordnet.POS{wordnet.Verb} }

func (thesisModel) encode(enc *encoding, t *text.Text, cfg Settings) (err error) {
	enc.encodeSteps(t)
	need, reason, usual := 0, "", thesisParticipantTypes
	for at := range t.All() {
		step := &enc.data.Steps[at.Index]
		for _, m := range t.Steps[at.Index].Mentions {
			// A type takes part once, so a fixed one cannot have two mentions.
			if head := enc.heads.Add(m.Head); !cfg.FixedParticipants || !slices.Contains(step.Heads, head) {
				step.Heads = append(step.Heads, head)
			}
		}
		if len(step.Heads) > need {
			need = len(step.Heads)
			reason = fmt.Sprintf("step %d of write-up %q has %d participants, and a type takes part in a step once", at.Position, at.ID, need)
		}
	}
	enc.data.NumHeads = len(enc.heads.Values)
	if cfg.FixedParticipants {
		need, usual = enc.data.NumHeads, enc.data.NumHeads
		reason = fmt.Sprintf("fixed-participants makes a type of each of the %d head nouns", need)
	}
	if err := enc.chooseEventTypes(t.Corpus, cfg, thesisEventTypes); err != nil {
		return err
	}
	enc.model.ParticipantTypes, err = enc.chooseSize("participant-types", cfg.ParticipantTypes, usual, need, MaxParticipantTypes, reason)
	return err
}

func (thesisModel) partitions(s *Sampler, groups [][]gibbs.Chain) (partitions []partition) {
	for _, chains := range groups {
		partitions = append(partitions, partition{events: s.withSeeds(widen(bestChain(chains).Events()))})
	}
	return partitions
}

// labels reports the chain's state, without the types that it does not use.
func (thesisModel) labels(s *Sampler, p partition) script.Labels {
	chain := bestChain(s.chains)
	events, types := script.Renumber(p.events)
	l := script.Labels{Events: events, Priors: s.cfg.priors(), Given: make([]script.Event, len(types))}
	l.Confidence, l.CoAssignment = cluster.Support(cluster.Join(s.text.Features(), draws(s.chains)), events)
	doubtLoners(l)
	posteriors, words := chain.RhoPosteriors(), script.CountWords(s.text, events, len(types))
	for e, t := range types {
		if t > s.enc.model.EventTypes {
			continue // a named event that the chain had no type for
		}
		if !s.cfg.Unordered && e < len(types)-1 && t <= len(posteriors) {
			rho := script.RhoInterval(posteriors[t-1].LogProb)
			rho.Value = chain.Rho()[t-1]
			l.Given[e].Rho = &rho
		}
		for i, word := range words[e] {
			id, _ := s.enc.words.Find(word.Word)
			words[e][i].Probability = chain.WordProbability(id, t-1)
		}
		l.Given[e].Words = words[e]
	}
	if !s.cfg.FixedParticipants {
		for i := range s.text.Steps {
			l.Mentioned = append(l.Mentioned, chain.Participants(i))
		}
	}
	return l
}

func bestChain(chains []gibbs.Chain) *gibbs.Mallows {
	return slices.MaxFunc(chains, func(a, b gibbs.Chain) int { return cmp.Compare(a.LogJoint(), b.LogJoint()) }).(*gibbs.Mallows)
}

// doubtLoners takes the confidence from each step that is alone in its event,
// where it has nothing to agree with but itself.
func doubtLoners(l script.Labels) {
	sizes := make([]int, len(l.Given)+1)
	for _, e := range l.Events {
		sizes[e]++
	}
	for i, e := range l.Events {
		if sizes[e] == 1 {
			l.Confidence[i] = 0
		}
	}
}

// withSeeds gives each named event a cluster of its own that holds all its
// examples, in one chain's state. A name takes the free cluster with most of
// its examples, or else a new one.
func (s *Sampler) withSeeds(clusters []int) []int {
	examples := make([][]int, s.enc.data.NumSeeds)
	for i, step := range s.enc.data.Steps {
		if step.Seed != gibbs.NoSeed {
			examples[step.Seed] = append(examples[step.Seed], i)
		}
	}
	unused := max(slices.Max(clusters), s.enc.model.EventTypes) + 1
	taken := map[int]bool{}
	for _, steps := range examples {
		best, votes := unused, map[int]int{}
		for _, i := range steps {
			if cluster := clusters[i]; !taken[cluster] {
				if votes[cluster]++; votes[cluster] > votes[best] {
					best = cluster
				}
			}
		}
		for _, i := range steps {
			clusters[i] = best
		}
		taken[best] = true
		unused++
	}
	return clusters
}
