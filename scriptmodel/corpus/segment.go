package corpus

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// implicitSubject is what the thesis's data calls the unspoken "you".
const implicitSubject = "imp_protagonist"

// segment sets the parse of a step that came already split. If it has no text,
// its words stand in.
func (s *Step) segment(predicate, participants []string) {
	s.Parse = &Parse{}
	for _, words := range predicate {
		s.Parse.Predicate = append(s.Parse.Predicate, strings.Fields(words)...)
	}
	for _, participant := range participants {
		if participant != "" && participant != implicitSubject {
			s.Parse.Participants = append(s.Parse.Participants, participant)
		}
	}
	if s.Text == "" {
		s.Text = strings.Join(slices.Concat(s.Parse.Predicate, s.Parse.Participants), " ")
	}
}

// splitList splits a cell that is no JSON list at semicolons, commas and bars or, if it has none,
// at spaces.
func splitList(cell string) []string {
	if list := grid.Literal(cell); list.Kind == grid.List {
		return texts(list)
	}
	const separators = ";,|"
	if !strings.ContainsAny(cell, separators) {
		return strings.Fields(cell)
	}
	items := strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(separators, r) })
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return items
}
