package roles

import (
	"errors"
	"fmt"

	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/crp"
)

func modelFormat() envelope.Format { return envelope.Format{Kind: "roles", Version: 1} }

// Save writes the model, with the text and arguments that it was fitted to, to
// a versioned and checksummed file. The same fit gives the same bytes.
func (r *Result) Save(path string) error { return modelFormat().Save(path, r.model) }

// Load reads a file that Save wrote.
func Load(path string) (*Result, error) {
	var m model
	if _, err := modelFormat().Load(path, &m); err != nil {
		return nil, err
	}
	if err := m.validate(); err != nil {
		return nil, fmt.Errorf("%s is %w: %w", path, envelope.ErrDamaged, err)
	}
	return newResult(m), nil
}

// validate checks all that the tables and Label take for granted.
func (m model) validate() error {
	if err := m.Config.Validate(); err != nil {
		return err
	}
	if m.Sample == nil || m.Sample.numArguments() == 0 {
		return errors.New("it has no arguments")
	}
	if f := m.Sample.Finding; f.Both < 0 || f.Both > min(f.Found, f.Marked) {
		return errors.New("its counts of found arguments disagree")
	}
	return errors.Join(within("the number of rounds", m.Rounds, 0, m.Config.rounds()), m.validateRoles(), validateGraph(m.Graph))
}

// validateRoles checks that the roles partition each verb's keys.
func (m model) validateRoles() error {
	unplaced := map[verbKey]bool{}
	for u, a := range m.Sample.all {
		if u.Sentence < 1 || u.Sentence > len(m.Sample.Sentences) || u.Token < 1 || a.Token < 1 {
			return errors.New("an argument lies outside the sentences")
		}
		unplaced[verbKey{u.Verb, a.Key}] = true
	}
	errPartition := errors.New("its roles are not a partition of its keys")
	pairs := 0
	for verb, roles := range m.Roles {
		for _, keys := range roles {
			if pairs += len(keys) * (len(keys) - 1) / 2; len(keys) == 0 || pairs > maxKeyPairs {
				return errPartition
			}
			for _, key := range keys {
				if !unplaced[verbKey{verb, key}] {
					return errPartition
				}
				delete(unplaced, verbKey{verb, key})
			}
		}
	}
	if len(unplaced) > 0 {
		return errPartition
	}
	return nil
}

func validateGraph(g *crp.Graph) error {
	if g == nil {
		return nil
	}
	const low, high = 1e-20, 1e20
	for _, e := range g.Edges {
		if err := within("a similarity", e.Similarity, low, high); err != nil {
			return err
		}
	}
	return within("a similarity", g.Unseen, low, high)
}
