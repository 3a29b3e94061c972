package corpus

import (
	"fmt"
	"slices"
)

// scenarios returns the names that the files give, each in its first spelling.
func scenarios(parts []*part) []string {
	var names []string
	seen := map[string]bool{}
	for _, p := range parts {
		for _, d := range p.drafts {
			if key := textKey(d.scenario); d.scenario != "" && !seen[key] {
				seen[key], names = true, append(names, d.scenario)
			}
		}
	}
	return names
}

// chooseScenario returns the one of names that is wanted, or the only one.
func chooseScenario(names []string, wanted string) (string, error) {
	i := slices.IndexFunc(names, func(name string) bool { return textKey(name) == textKey(wanted) })
	switch {
	case len(names) == 0:
		return wanted, nil
	case wanted == "" && len(names) == 1:
		return names[0], nil
	case wanted == "":
		return "", fmt.Errorf("there are %d scenarios (%s): choose one with --scenario (Input.Scenario), or fit them all with --each (Input.Tasks)",
			len(names), quoteAll(names))
	case i < 0:
		return "", fmt.Errorf("there is no scenario %s, only %s", quote(wanted), quoteAll(names))
	}
	return names[i], nil
}

// byScenario divides a file by the textKey of its scenarios. It is empty if the
// file names none.
func (p *part) byScenario() map[string]*part {
	divided := map[string]*part{}
	for _, d := range p.drafts {
		key := textKey(d.scenario)
		if d.scenario != "" && divided[key] == nil {
			share := *p
			share.drafts, share.notes, divided[key] = nil, nil, &share
		}
		if d.scenario != "" {
			divided[key].drafts = append(divided[key].drafts, d)
		}
	}
	for _, d := range p.drafts {
		if d.scenario == "" && len(divided) > 0 {
			p.note(d.row.At, "skipped an ESD without a scenario")
		}
	}
	for _, t := range p.notes {
		if share := divided[textKey(t.scenario)]; share != nil {
			share.notes = append(share.notes, t)
		} else if t.scenario == "" {
			for _, share := range divided {
				share.notes = append(share.notes, t)
			}
		}
	}
	return divided
}

// assembleOne makes a corpus of the scenario that is wanted, and of the files
// that name none.
func (in Input) assembleOne(parts []*part) (*Corpus, error) {
	scenario, err := chooseScenario(scenarios(parts), in.Scenario)
	if err != nil {
		first := slices.IndexFunc(parts, func(p *part) bool { return len(scenarios([]*part{p})) > 0 })
		return nil, fmt.Errorf("%s: %w", parts[first].path, err)
	}
	var chosen []*part
	for _, p := range parts {
		if divided := p.byScenario(); len(divided) == 0 {
			chosen = append(chosen, p)
		} else if share := divided[textKey(scenario)]; share != nil {
			chosen = append(chosen, share)
		}
	}
	return in.assemble(scenario, chosen)
}
