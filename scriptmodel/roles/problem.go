package roles

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/scriptmodel/toolkit/internal/note"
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

// A problem is a sample's keys and fillers, as the search sees them.
type problem struct {
	model crp.Model
	verbs []crp.Verb
	// names and counts go with verbs. counts also has the keys that stand
	// alone, which verbs leaves out.
	names  []string
	counts []counter
	notes  []string
}

// newProblem encodes the uses of m's sample and any others. Keys that have a role in m are pinned to it.
func newProblem(m model, others []use) (*problem, error) {
	// argumentsPerAlpha keeps the weight of a new role in step with the corpus's size. It suits the English Web Treebank.
	const argumentsPerAlpha = 100
	cfg, uses, byVerb := m.Config, slices.Concat(m.Sample.Uses, others), map[string][]use{}
	for _, u := range uses {
		byVerb[u.Verb] = append(byVerb[u.Verb], u)
	}
	fillers, base := fillerDistribution(uses)
	p := &problem{names: slices.Sorted(maps.Keys(byVerb)), model: crp.Model{
		Alpha: cmp.Or(cfg.Alpha, float64(m.Sample.numArguments())/argumentsPerAlpha), Beta: cfg.Beta, Base: base,
		Stop: cfg.Stop, Go: cfg.Go, Uniform: cfg.Uniform, Links: cfg.Links && cfg.Model == Coupled, Power: cfg.Power,
	}}
	pins, pairs, crowded := m.Roles.numbers(), 0, []string(nil)
	for _, name := range p.names {
		verb, counts, arguments := crp.Verb{Uses: len(byVerb[name])}, counter{}, map[string][]crp.Argument{}
		for i, u := range byVerb[name] {
			for _, a := range u.Arguments {
				counts[a.Key]++
				arguments[a.Key] = append(arguments[a.Key], crp.Argument{Use: i, Filler: fillers[a.Filler]})
			}
		}
		keys := slices.DeleteFunc(counts.ranked(), func(key string) bool {
			return !cfg.learns() || cfg.Keys == DeepKeys && syntax.StandsAlone(key)
		})
		if len(keys) > maxKeys {
			keys, crowded = keys[:maxKeys], append(crowded, name)
		}
		for _, key := range keys {
			pairs += len(verb.Keys)
			verb.Keys = append(verb.Keys, crp.Key{Name: key, Arguments: arguments[key], Pin: pins[verbKey{name, key}]})
		}
		if pairs > maxKeyPairs {
			return nil, fmt.Errorf("the verbs have more than %d pairs of keys, which is the limit", maxKeyPairs)
		}
		p.verbs, p.counts = append(p.verbs, verb), append(p.counts, counts)
	}
	if crowded != nil {
		p.notes = []string{fmt.Sprintf("only a verb's %d commonest keys are grouped, and each rarer one is a role alone; that concerns %s, such as %.40q",
			maxKeys, note.Count(len(crowded), "verb"), crowded[0])}
	}
	return p, nil
}

// fillerDistribution numbers the fillers and gives each one's share.
func fillerDistribution(uses []use) (numbers map[string]int, shares []float64) {
	numbers = map[string]int{"": crp.NoFiller}
	var total float64
	for _, a := range (&sample{Uses: uses}).all {
		if _, ok := numbers[a.Filler]; !ok {
			numbers[a.Filler], shares = len(shares), append(shares, 0)
		}
		if a.Filler != "" {
			shares[numbers[a.Filler]]++
			total++
		}
	}
	for id := range shares {
		shares[id] /= total
	}
	return numbers, shares
}
