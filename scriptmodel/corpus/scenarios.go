package corpus

import (
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// scenarios returns the names that the files give, each in its first spelling.
func scenarios(parts ...*part) []string {
	var names []string
	seen := map[string]bool{}
	for _, p := range parts {
		for _, w := range p.WriteUps {
			if key := grid.TextKey(w.Scenario); w.Scenario != "" && !seen[key] {
				seen[key], names = true, append(names, w.Scenario)
			}
		}
	}
	return names
}

// chooseScenario returns the one of names that is wanted, or the only one.
func chooseScenario(names []string, wanted string) (string, error) {
	i := slices.IndexFunc(names, func(name string) bool { return grid.TextKey(name) == grid.TextKey(wanted) })
	switch {
	case len(names) == 0:
		return wanted, nil
	case wanted == "" && len(names) == 1:
		return names[0], nil
	case wanted == "":
		return "", fmt.Errorf("there are %d scenarios (%s): choose one with --scenario (Input.Scenario), fit them all with --each (Input.Tasks), "+
			"or if a table's column of them means something else, give --scenario-column none",
			len(names), grid.QuoteAll(names))
	case i < 0:
		return "", fmt.Errorf("there is no scenario %s, only %s", grid.Quote(wanted), grid.QuoteAll(names))
	}
	return names[i], nil
}

// byScenario divides a file by the grid.TextKey of its scenarios.
func (p *part) byScenario() map[string]*part {
	divided := map[string]*part{}
	for _, w := range p.WriteUps {
		key := grid.TextKey(w.Scenario)
		if divided[key] == nil {
			divided[key] = new(*p)
			divided[key].WriteUps, divided[key].Notes = nil, nil
		}
		divided[key].WriteUps = append(divided[key].WriteUps, w)
	}
	if unnamed := divided[""]; unnamed != nil {
		p.Notes = append(p.Notes, grid.Note{What: "skipped a write-up without a scenario", First: unnamed.WriteUps[0].At, Times: len(unnamed.WriteUps)})
		delete(divided, "")
	}
	for _, t := range p.Notes {
		if share := divided[grid.TextKey(t.Scenario)]; share != nil {
			share.Notes = append(share.Notes, t)
		} else if t.Scenario == "" {
			for _, share := range divided {
				share.Notes = append(share.Notes, t)
			}
		}
	}
	return divided
}

// assembleOne makes a corpus of the scenario that is wanted, and of the files
// that name none.
func (in Input) assembleOne(parts []*part) (*Corpus, error) {
	scenario, err := chooseScenario(scenarios(parts...), in.Scenario)
	if err != nil {
		first := slices.IndexFunc(parts, func(p *part) bool { return len(scenarios(p)) > 0 })
		return nil, fmt.Errorf("%s: %w", parts[first].path, err)
	}
	var chosen []*part
	for _, p := range parts {
		if len(scenarios(p)) == 0 {
			chosen = append(chosen, p)
		} else if share := p.byScenario()[grid.TextKey(scenario)]; share != nil {
			chosen = append(chosen, share)
		}
	}
	return in.assemble(scenario, chosen)
}
