package roles

import (
	"fmt"
	"maps"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/crp"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/syntax"
)

// The search's time and the graph's memory follow the pairs of keys within verbs.
const (
	// maxKeys is how many of a verb's keys are searched, the commonest first.
	// Any other is a role alone.
	maxKeys     = 300
	maxKeyPairs = 5_000_000
)

// A problem is a sample's keys and fillers as integers. It has no gold roles.
type problem struct {
	model crp.Model
	verbs []crp.Verb
	// names and counts go with verbs. counts also has the keys that stand
	// alone, which verbs leaves out.
	names  []string
	counts []counter
	keys   numeric.Numbering[string]
	// crowded are the verbs with more than maxKeys keys.
	crowded []string
}

// newProblem encodes uses. Keys with a role in known are pinned to it.
func newProblem(uses []use, cfg Config, known lexicon) (*problem, error) {
	byVerb := map[string][]use{}
	for _, u := range uses {
		byVerb[u.Verb] = append(byVerb[u.Verb], u)
	}
	fillers, base := fillerDistribution(uses)
	p := &problem{
		names: slices.Sorted(maps.Keys(byVerb)),
		model: crp.Model{Alpha: cfg.Alpha, Beta: cfg.Beta, Base: base, Stop: cfg.Stop, Go: cfg.Go,
			Uniform: cfg.Uniform, Links: cfg.Links && cfg.Model == Coupled, Power: cfg.Power},
	}
	pins, pairs := known.numbers(), 0
	for _, name := range p.names {
		counts, arguments := encode(byVerb[name], fillers)
		verb := crp.Verb{Uses: len(byVerb[name])}
		keys := slices.DeleteFunc(counts.commonest(len(counts)), func(key string) bool {
			return !cfg.learns() || cfg.Keys == DeepKeys && syntax.StandsAlone(key)
		})
		if len(keys) > maxKeys {
			keys, p.crowded = keys[:maxKeys], append(p.crowded, name)
		}
		for _, key := range keys {
			pairs += len(verb.Keys)
			verb.Keys = append(verb.Keys, crp.Key{ID: p.keys.Add(key), Arguments: arguments[key], Pin: pins[verbKey{name, key}]})
		}
		if pairs > maxKeyPairs {
			return nil, fmt.Errorf("the verbs have more than %d pairs of keys, which is the limit", maxKeyPairs)
		}
		p.verbs, p.counts = append(p.verbs, verb), append(p.counts, counts)
	}
	return p, nil
}

func (p *problem) notes() []string {
	if len(p.crowded) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("only a verb's %d commonest keys are grouped, and each rarer one is a role alone; that concerns %s, such as %.40q",
		maxKeys, note.Count(len(p.crowded), "verb"), p.crowded[0])}
}

// fillerDistribution numbers the fillers and gives each one's share.
func fillerDistribution(uses []use) (fillers *numeric.Numbering[string], shares []float64) {
	fillers = &numeric.Numbering[string]{}
	var total float64
	for _, u := range uses {
		for _, a := range u.Arguments {
			if a.Filler == "" {
				continue
			}
			id := fillers.Add(a.Filler)
			if id == len(shares) {
				shares = append(shares, 0)
			}
			shares[id]++
			total++
		}
	}
	for id := range shares {
		shares[id] /= total
	}
	return fillers, shares
}

// encode groups one verb's arguments by key.
func encode(uses []use, fillers *numeric.Numbering[string]) (counter, map[string][]crp.Argument) {
	counts, arguments := counter{}, map[string][]crp.Argument{}
	for i, u := range uses {
		for _, a := range u.Arguments {
			filler, ok := fillers.Find(a.Filler)
			if !ok {
				filler = crp.NoFiller
			}
			counts[a.Key]++
			arguments[a.Key] = append(arguments[a.Key], crp.Argument{Use: i, Filler: filler})
		}
	}
	return counts, arguments
}
