package roles

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/rolefit"
)

// Pairs returns the n most similar pairs of keys in the Coupled model's graph,
// among those that share a role in some verb. They are the alternations that
// it found. Other models give no rows.
//
//	key, other, similarity, verbs, lemma, example, other_example
//
// Similarities average 1, and verbs counts those that join the two keys. The
// examples are short sentences with the verb lemma, their argument in brackets.
func (r *Result) Pairs(n int) dataframe.DataFrame {
	b := table.New(table.Text("key"), table.Text("other"), table.Float("similarity"), table.Int("verbs"),
		table.Text("lemma"), table.Text("example"), table.Text("other_example"))
	joined, examples := r.model.joinedBy(), r.examples()
	for _, e := range r.labelling.Edges(n) {
		verbs := joined[[2]string{e.Key, e.Other}]
		// The verb that has the rarer of the two keys most often shows it best.
		verb := slices.MaxFunc(verbs, func(v, w string) int {
			support := func(verb string) int {
				return min(examples[verbKey{verb, e.Key}].count, examples[verbKey{verb, e.Other}].count)
			}
			return cmp.Or(support(v)-support(w), strings.Compare(w, v))
		})
		b.Add(e.Key, e.Other, e.Similarity, len(verbs), verb, r.quote(examples[verbKey{verb, e.Key}]), r.quote(examples[verbKey{verb, e.Other}]))
	}
	return b.Frame()
}

// Edges implements [rolefit.Fit].
func (l labelling) Edges(n int) []rolefit.Edge {
	if l.fitted.Graph == nil {
		return nil
	}
	joined := l.fitted.joinedBy()
	edges := slices.DeleteFunc(slices.Clone(l.fitted.Graph.Edges), func(e rolefit.Edge) bool { return joined[[2]string{e.Key, e.Other}] == nil })
	slices.SortStableFunc(edges, func(a, b rolefit.Edge) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return edges[:max(0, min(n, len(edges)))]
}

// joinedBy returns the verbs that put each pair of keys in one role.
func (m model) joinedBy() map[[2]string][]string {
	joined := map[[2]string][]string{}
	for verb, roles := range m.Roles {
		for _, keys := range roles {
			for i, a := range keys {
				for _, b := range keys[:i] {
					pair := [2]string{min(a, b), max(a, b)}
					joined[pair] = append(joined[pair], verb)
				}
			}
		}
	}
	return joined
}

// An example is the shortest sentence with one key of a verb.
type example struct{ sentence, token, count int }

func (r *Result) examples() map[verbKey]example {
	examples, text := map[verbKey]example{}, r.model.Sample.Sentences
	for u, a := range r.model.Sample.all {
		e := examples[verbKey{u.Verb, a.Key}]
		if e.count == 0 || len(text[u.Sentence-1]) < len(text[e.sentence-1]) {
			e.sentence, e.token = u.Sentence, a.Token
		}
		e.count++
		examples[verbKey{u.Verb, a.Key}] = e
	}
	return examples
}

func (r *Result) quote(e example) string {
	words := strings.Split(r.model.Sample.Sentences[e.sentence-1], " ")
	if e.token <= len(words) {
		words[e.token-1] = "[" + words[e.token-1] + "]"
	}
	return strings.Join(words, " ")
}
