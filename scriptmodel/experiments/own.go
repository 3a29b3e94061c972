package experiments

import (
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A System is a user's own, to stand in the tables beside the thesis's.
type System struct {
	// Name heads its rows.
	Name string
	// Group labels the steps of one scenario, whose corpus comes without its
	// gold labels. It may be called for several scenarios at once. Participants
	// are scored only if the grouping has them.
	Group func(scenario string, c *corpus.Corpus) (scriptmodel.Grouping, error)
}

func checkSystems(systems []System) error {
	taken := append(allSystems(), "", goldCast, roomyCast, system(r10.ours()), system(r11.ours()))
	for i, s := range systems {
		if name := system(s.Name); s.Group == nil || slices.Contains(taken, name) || name.isDefault() {
			return fmt.Errorf("system %d (%q) needs a Group function and a name that no other system has", i+1, s.Name)
		}
		taken = append(taken, system(s.Name))
	}
	return nil
}

func (l *lab) withOwn(systems ...system) []system {
	for _, own := range l.Systems {
		systems = append(systems, system(own.Name))
	}
	return systems
}

func (s *System) try(sub *subject, pairs []Pair) (outcome, error) {
	grouping, err := s.Group(sub.name, sub.corpus.WithoutGold())
	if err != nil {
		return outcome{}, err
	}
	r, err := scriptmodel.NewResult(sub.corpus, grouping)
	if err != nil {
		return outcome{}, err
	}
	o, err := newOutcome(r, pairs)
	if grouping.Participants == nil {
		delete(o.scores, measure{task: participantsTask})
	}
	return o, err
}

func (l *lab) steps() (Item, error) {
	rows := table.New(table.Text("scenario"), table.Text("esd"), table.Int("position"), table.Text("text"))
	for _, sub := range l.scored {
		for _, esd := range sub.corpus.ESDs {
			for j, step := range esd.Steps {
				rows.Add(sub.name, esd.ID, esd.Position(j), step.Text)
			}
		}
	}
	return Item{Table: new(rows.Frame()), Note: "Add a column with each step's cluster, and give the file to reproduce --system."}, nil
}
