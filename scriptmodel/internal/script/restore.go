package script

import (
	"errors"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// MaxEvents bounds the tables that have a row for every two events.
const MaxEvents = 2000

// Restore completes a script that was decoded from a file. It trusts nothing in
// it, and makes sure that no table can index out of range.
func Restore(s *Script, t *text.Text) error {
	s.Text = t
	if err := t.Check(); err != nil {
		return err
	}
	if err := s.checkLabels(); err != nil {
		return err
	}
	if err := s.checkEstimates(); err != nil {
		return err
	}
	s.count()
	return nil
}

func (s *Script) checkLabels() error {
	steps, events := len(s.Text.Steps), len(s.Events)
	switch {
	case len(s.Assigned) != steps, len(s.Mentioned) != steps, s.Confidence != nil && len(s.Confidence) != steps,
		s.Grouped != nil && (len(s.Grouped) != steps || slices.Min(s.Grouped) < 0 || slices.Max(s.Grouped) > steps),
		slices.ContainsFunc(s.Checked, func(i int) bool { return i < 0 || i >= steps }):
		return errors.New("its labels do not match its corpus")
	case events > MaxEvents, s.PartialOrder != nil && !IsSquare(s.PartialOrder, events), s.CoAssignment != nil && !IsSquare(s.CoAssignment, events):
		return errors.New("its tables do not match its events")
	}
	if _, used := Renumber(s.Assigned); !countsFromOne(used) || len(used) != events {
		return errors.New("its labels do not match its events")
	}
	for i, types := range s.Mentioned {
		if len(types) != len(s.Text.Steps[i].Mentions) || slices.Contains(types, 0) {
			return errors.New("its participants do not match its corpus")
		}
	}
	if _, used := Renumber(slices.Concat(s.Mentioned...)); !countsFromOne(used) {
		return errors.New("its participant types have gaps")
	}
	return nil
}

// maxPseudoCount is the most that any setting allows.
const maxPseudoCount = 1e6

func (s *Script) checkEstimates() error {
	p := s.Priors
	if min(p.Word, p.Present, p.Absent, p.Rho0, p.Nu0) < 0 || max(p.Word, p.Present, p.Absent, p.Nu0) > maxPseudoCount || p.Rho0 > maxRho || p.Present > 0 && p.Absent == 0 {
		return errors.New("a prior is out of range")
	}
	for _, e := range s.Events {
		switch {
		case e.Rho != nil && !(0 <= e.Rho.Value && e.Rho.Value <= 2*maxRho):
			return errors.New("a dispersion is out of range")
		case e.Realization != Interval{} && !(0 < e.Realization.Value && e.Realization.Value <= 1):
			return errors.New("a realization is out of range")
		case slices.ContainsFunc(e.Words, func(w Word) bool { return w.Count < 1 || w.Probability <= 0 || w.Probability > 1 }):
			return errors.New("a word's probability is out of range")
		}
	}
	return nil
}

// countsFromOne reports whether sorted, distinct numbers are 1, 2, 3 and so on.
func countsFromOne(sorted []int) bool {
	return len(sorted) == 0 || sorted[0] == 1 && sorted[len(sorted)-1] == len(sorted)
}

// IsSquare reports whether there are n rows of n values.
func IsSquare[T any](rows [][]T, n int) bool {
	return len(rows) == n && !slices.ContainsFunc(rows, func(row []T) bool { return len(row) != n })
}
