package roles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/rolefit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/crp"
)

// A Result is a fitted model. It is safe for concurrent use.
//
// Each verb's roles count from 1, commonest first, and are named after their
// commonest key. Roles of different verbs have nothing to do with each other.
type Result struct {
	holder
	model model
	// labelling is of the sentences that were fitted.
	labelling labelling
}

// The toolkit's other packages reach a result's values through [rolefit.Of].
type holder = rolefit.Holder

// A model is the stored form of a Result.
type model struct {
	Config Config     `json:"config"`
	Rounds int        `json:"rounds"`
	Sample *sample    `json:"sample"`
	Roles  lexicon    `json:"roles"`
	Graph  *crp.Graph `json:"graph,omitempty"`
}

func newResult(m model) *Result {
	l := newLabelling(m, m.Sample, m.Roles)
	return &Result{rolefit.Hold(l), m, l}
}

// Config returns the settings of the fit.
func (r *Result) Config() Config { return r.model.Config }

// Origin says where the sentences and their gold roles come from.
func (r *Result) Origin() string { return r.model.Sample.Origin }

// Notes returns what the user should know about the input and the fit.
func (r *Result) Notes() []string {
	notes := slices.Concat(r.model.Sample.Notes, r.model.Config.unreadNotes())
	if done, all := r.model.Rounds, r.model.Config.rounds(); done < all {
		notes = append(notes, fmt.Sprintf("the search was stopped after %d of %d rounds", done, all))
	}
	return notes
}

// Arguments returns a row for each argument, in the order of the text:
//
//	sentence, predicate, argument, lemma, key, filler, role, name, gold
//
// Sentences count from 1 across all files; predicate and argument are token
// ids; lemma is the verb's lemma and filler the argument's.
func (r *Result) Arguments() dataframe.DataFrame { return r.labelling.arguments() }

// Roles returns a row for each role of the given verbs, or of all verbs,
// commonest first:
//
//	lemma, role, name, arguments, share, keys, fillers
//
// share is the part of the verb's uses that have the role, and fillers are its
// five commonest. If a verb was not seen, the table holds an error.
func (r *Result) Roles(verbs ...string) dataframe.DataFrame {
	const fillers = 5 // enough to tell what kind of thing fills a role
	b := table.New(table.Text("lemma"), table.Int("role"), table.Text("name"), table.Int("arguments"),
		table.Float("share"), table.Text("keys"), table.Text("fillers"))
	profiles, known := r.labelling.profiles(), r.verbs()
	if len(verbs) == 0 {
		verbs = known
	}
	for _, verb := range verbs {
		if profiles[verb] == nil && !slices.Contains(known, verb) {
			return dataframe.DataFrame{Err: unknownVerb(verb, known)}
		}
		for i, p := range profiles[verb] {
			b.Add(verb, i+1, p.keys[0], p.arguments, p.share, strings.Join(p.keys, ", "), strings.Join(p.fillers.commonest(fillers), ", "))
		}
	}
	return b.Frame()
}

func unknownVerb(verb string, known []string) error {
	word := strings.ToLower(strings.TrimSpace(verb))
	for _, lemma := range []string{word, wordnet.Lemma(word, wordnet.Verb)} {
		if slices.Contains(known, lemma) {
			return fmt.Errorf("the fit has no verb %q: try %q", verb, lemma)
		}
	}
	return fmt.Errorf("the fit has no verb %q: Roles() lists them all", verb)
}

// verbs returns the verbs that have roles, commonest first.
func (r *Result) verbs() []string {
	counts := counter{}
	for u := range r.model.Sample.all {
		counts[u.Verb]++
	}
	return counts.ranked()
}

// String returns the main roles of the commonest verbs, and the scores if there
// are gold roles.
func (r *Result) String() string {
	const maxVerbs, maxRoles, maxKeys, maxFillers = 5, 4, 3, 4
	var out strings.Builder
	s, verbs, profiles := r.model.Sample, r.verbs(), r.labelling.profiles()
	fmt.Fprintf(&out, "Roles from the %s model (sentences: %d, verbs: %d, arguments: %d)\n",
		r.model.Config.Model, len(s.Sentences), len(verbs), s.numArguments())
	if s.Origin != "" {
		fmt.Fprintf(&out, "Data: %s\n", s.Origin)
	}
	for _, verb := range verbs[:min(maxVerbs, len(verbs))] {
		fmt.Fprintf(&out, "\n%s\n", verb)
		for i, p := range profiles[verb][:min(maxRoles, len(profiles[verb]))] {
			keys := strings.Join(p.keys[:min(maxKeys, len(p.keys))], ", ")
			fmt.Fprintf(&out, "  %d. %s (%.0f%% of uses): %s\n", i+1, keys, 100*p.share, strings.Join(p.fillers.commonest(maxFillers), ", "))
		}
	}
	out.WriteString(r.labelling.summary())
	return out.String()
}

// A labelling gives roles to the arguments of a sample.
type labelling struct {
	fitted  model
	sample  *sample
	roles   lexicon
	numbers map[verbKey]int
}

func newLabelling(fitted model, s *sample, roles lexicon) labelling {
	return labelling{fitted: fitted, sample: s, roles: roles, numbers: roles.numbers()}
}

func (l labelling) role(u use, a argument) int { return l.numbers[verbKey{u.Verb, a.Key}] }

func (l labelling) name(u use, a argument) string { return l.roles[u.Verb][l.role(u, a)-1][0] }

func (l labelling) arguments() dataframe.DataFrame {
	b := table.New(table.Int("sentence"), table.Int("predicate"), table.Int("argument"), table.Text("lemma"),
		table.Text("key"), table.Text("filler"), table.Int("role"), table.Text("name"), table.Text("gold"))
	for u, a := range l.sample.all {
		b.Add(u.Sentence, u.Token, a.Token, u.Verb, a.Key, a.Lemma, l.role(u, a), l.name(u, a), a.Gold)
	}
	return b.Frame()
}

// A profile describes one role.
type profile struct {
	keys      []string
	arguments int
	share     float64
	fillers   counter
}

// profiles returns each verb's roles.
func (l labelling) profiles() map[string][]profile {
	profiles, uses := map[string][]profile{}, counter{}
	for verb, roles := range l.roles {
		for _, keys := range roles {
			profiles[verb] = append(profiles[verb], profile{keys: keys, fillers: counter{}})
		}
	}
	for _, u := range l.sample.Uses {
		uses[u.Verb]++
		seen := map[int]bool{}
		for _, a := range u.Arguments {
			role := l.role(u, a)
			p := &profiles[u.Verb][role-1]
			p.arguments++
			p.fillers[a.Lemma]++
			if !seen[role] {
				seen[role] = true
				p.share++
			}
		}
	}
	for verb, roles := range profiles {
		for i := range roles {
			roles[i].share /= float64(uses[verb])
		}
	}
	return profiles
}
