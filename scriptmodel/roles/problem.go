package roles

import (
	"fmt"
	"maps"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/crp"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/syntax"
)

// maxKeyPairs bounds the pairs of keys within verbs, which the search's time
// and the graph's memory follow. A treebank of 200,000 words has 1% of it.
const maxKeyPairs = 20_000_000

// A lexicon gives each verb's roles, commonest first, as lists of keys.
type lexicon map[string][][]string

// A verbKey is a key of one verb.
type verbKey struct{ verb, key string }

// numbers returns each key's role, counting from 1.
func (l lexicon) numbers() map[verbKey]int {
	numbers := map[verbKey]int{}
	for verb, roles := range l {
		for i, keys := range roles {
			for _, key := range keys {
				numbers[verbKey{verb, key}] = i + 1
			}
		}
	}
	return numbers
}

// A problem is a sample's keys and fillers as integers. It has no gold roles.
type problem struct {
	model crp.Model
	verbs []crp.Verb
	// names and counts go with verbs. counts also has the keys that stand
	// alone, which verbs leaves out.
	names  []string
	counts []counter
	keys   vocabulary
}

// A vocabulary numbers strings from 0, as they come.
type vocabulary struct {
	names []string
	ids   map[string]int
}

func (v *vocabulary) id(name string) int {
	id, ok := v.ids[name]
	if !ok {
		if v.ids == nil {
			v.ids = map[string]int{}
		}
		id = len(v.names)
		v.ids[name], v.names = id, append(v.names, name)
	}
	return id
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
		for _, key := range counts.commonest(len(counts)) {
			if cfg.learns() && (cfg.Keys != DeepKeys || !syntax.StandsAlone(key)) {
				pairs += len(verb.Keys)
				verb.Keys = append(verb.Keys, crp.Key{ID: p.keys.id(key), Arguments: arguments[key], Pin: pins[verbKey{name, key}]})
			}
		}
		if pairs > maxKeyPairs {
			return nil, fmt.Errorf("the verbs have more than %d pairs of keys, which is the limit; %q alone has %d keys", maxKeyPairs, name, len(verb.Keys))
		}
		p.verbs, p.counts = append(p.verbs, verb), append(p.counts, counts)
	}
	return p, nil
}

// fillerDistribution numbers the fillers and gives each one's share.
func fillerDistribution(uses []use) (ids map[string]int, shares []float64) {
	var fillers vocabulary
	var total float64
	for _, u := range uses {
		for _, a := range u.Arguments {
			if a.Filler == "" {
				continue
			}
			id := fillers.id(a.Filler)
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
	return fillers.ids, shares
}

// encode groups one verb's arguments by key.
func encode(uses []use, fillers map[string]int) (counter, map[string][]crp.Argument) {
	counts, arguments := counter{}, map[string][]crp.Argument{}
	for i, u := range uses {
		for _, a := range u.Arguments {
			filler, ok := fillers[a.Filler]
			if !ok {
				filler = crp.NoFiller
			}
			counts[a.Key]++
			arguments[a.Key] = append(arguments[a.Key], crp.Argument{Use: i, Filler: filler})
		}
	}
	return counts, arguments
}

// lexicon names the blocks of the partitions. A key in none is a role alone.
func (p *problem) lexicon(partitions []crp.Partition) lexicon {
	l := lexicon{}
	for v, name := range p.names {
		// A role goes by the name of its first key, which is its commonest.
		leader, leaders := map[string]string{}, []string(nil)
		if partitions != nil {
			for k, role := range partitions[v] {
				key := p.keys.names[p.verbs[v].Keys[k].ID]
				if role == len(leaders) {
					leaders = append(leaders, key)
				}
				leader[key] = leaders[role]
			}
		}
		sizes, keys := counter{}, map[string][]string{}
		for _, key := range p.counts[v].commonest(len(p.counts[v])) {
			first, ok := leader[key]
			if !ok {
				first = key
			}
			sizes[first] += p.counts[v][key]
			keys[first] = append(keys[first], key)
		}
		for _, first := range sizes.commonest(len(sizes)) {
			l[name] = append(l[name], keys[first])
		}
	}
	return l
}

// A graph is the Coupled model's similarities, by the keys' names.
type graph struct {
	Edges  []edge  `json:"edges"`
	Unseen float64 `json:"unseen"`
}

type edge struct {
	Key        string  `json:"key"`
	Other      string  `json:"other"`
	Similarity float64 `json:"similarity"`
}

func (p *problem) decodeGraph(g *crp.Graph) *graph {
	named := &graph{Unseen: g.Unseen, Edges: make([]edge, len(g.Edges))}
	for i, e := range g.Edges {
		a, b := p.keys.names[e.A], p.keys.names[e.B]
		named.Edges[i] = edge{min(a, b), max(a, b), e.Similarity}
	}
	return named
}

func (p *problem) encodeGraph(g *graph) *crp.Graph {
	if g == nil {
		return nil
	}
	edges := make([]crp.Edge, len(g.Edges))
	for i, e := range g.Edges {
		edges[i] = crp.Edge{A: p.keys.id(e.Key), B: p.keys.id(e.Other), Similarity: e.Similarity}
	}
	return crp.NewGraph(edges, g.Unseen)
}
