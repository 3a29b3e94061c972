package roles

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// Labelled holds the roles that a fitted model gives to new sentences.
type Labelled struct {
	labelling labelling
	// unseen counts the arguments whose verb did not have their key in the fit.
	unseen int
}

// Label gives roles to new sentences, and leaves r unchanged. A key that the
// fit saw with a verb keeps its role. Any other key is seated by the model's
// own search, on the evidence of the old sentences and the new; if it starts a
// role, that role's number follows those of the fit.
func (r *Result) Label(src treebank.Source) (*Labelled, error) {
	m := r.model
	s, err := newSample(src, m.Config)
	if err != nil {
		return nil, err
	}
	useBaselineKeys(s, m.Config.Model, m.Sample)
	unseen := 0
	for u, a := range s.all {
		if r.labelling.role(u, a) == 0 {
			unseen++
		}
	}
	p, err := newProblem(m, s.Uses)
	if err != nil {
		return nil, err
	}
	s.Notes = append(s.Notes, p.notes...)
	partitions, err := p.model.Search(context.Background(), p.verbs, m.Graph.Clone(), m.Config.Workers)
	if err != nil {
		return nil, err
	}
	return &Labelled{labelling: newLabelling(m, s, r.extend(p.lexicon(partitions))), unseen: unseen}, nil
}

// extend returns the fit's roles, with their numbers and names, plus the keys
// and roles that only found has.
func (r *Result) extend(found lexicon) lexicon {
	extended := lexicon{}
	for verb, roles := range found {
		extended[verb] = slices.Clone(r.model.Roles[verb])
		for _, keys := range roles {
			role := 0
			unseen := slices.DeleteFunc(keys, func(key string) bool {
				known := r.labelling.numbers[verbKey{verb, key}]
				role = cmp.Or(known, role)
				return known > 0
			})
			if role == 0 {
				extended[verb] = append(extended[verb], unseen)
			} else {
				extended[verb][role-1] = slices.Concat(extended[verb][role-1], unseen)
			}
		}
	}
	return extended
}

// Arguments returns the table that Result.Arguments describes.
func (l *Labelled) Arguments() dataframe.DataFrame { return l.labelling.arguments() }

// Metrics returns the table that Result.Metrics describes.
func (l *Labelled) Metrics() dataframe.DataFrame { return l.labelling.metrics() }

// Notes returns what the user should know about the input.
func (l *Labelled) Notes() []string { return slices.Clone(l.labelling.sample.Notes) }

// String says how much was new to the model, and gives the scores if there are
// gold roles.
func (l *Labelled) String() string {
	s := l.labelling.sample
	return fmt.Sprintf("Labelled with the %s model (sentences: %d, arguments: %d, with a key that is new for their verb: %d)\n%s",
		l.labelling.fitted.Config.Model, len(s.Sentences), s.numArguments(), l.unseen, l.labelling.summary())
}
