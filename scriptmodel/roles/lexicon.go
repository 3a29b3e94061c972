package roles

import (
	"cmp"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/crp"
)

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

// lexicon names the blocks of the partitions. A key in none is a role alone.
func (p *problem) lexicon(partitions []crp.Partition) lexicon {
	l := lexicon{}
	for v, name := range p.names {
		// A role goes by the name of its first key, which is its commonest.
		leader, sizes, keys := map[string]string{}, counter{}, map[string][]string{}
		for k, role := range partitions[v] {
			leader[p.verbs[v].Keys[k].Name] = p.verbs[v].Keys[slices.Index(partitions[v], role)].Name
		}
		for _, key := range p.counts[v].ranked() {
			first := cmp.Or(leader[key], key)
			sizes[first] += p.counts[v][key]
			keys[first] = append(keys[first], key)
		}
		for _, first := range sizes.ranked() {
			l[name] = append(l[name], keys[first])
		}
	}
	return l
}
