package corpus

import (
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// isEventType is false for the labels of DeScript that mean "none of these".
func isEventType(event string) bool {
	event = strings.ToLower(event)
	return event != "unrelev" && event != "relnscrev" && !strings.HasPrefix(event, "other_")
}

// applyGold joins DeScript's paraphrase sets to steps by id and slot, as their texts may differ.
func applyGold(parts []*part) error {
	labels := grid.Where(parts, func(p *part) bool { return p.Table.IsGold })
	if len(labels) == 0 {
		return nil
	}
	steps := map[[2]string][]*Step{}
	for _, p := range parts {
		for i, w := range p.WriteUps {
			for j, row := range w.Rows {
				key := [2]string{w.ID, p.Position.Cell(row)}
				steps[key] = append(steps[key], &p.esds[i].Steps[j])
			}
		}
	}
	for _, p := range labels {
		column := func(name string) *grid.Column { return p.Table.Column(name, "", "") }
		for row, at := range p.Table.Rows {
			id, slot, event := column("script").Cell(row), column("slot").Cell(row), column("event").Cell(row)
			found := steps[[2]string{id, slot}]
			if len(found) != 1 {
				return p.fail(at.Errorf("this label is for slot %s of the write-up %s, which the input has %d times: "+
					"give gold labels together with all ESD files of their scenario, and no others", slot, grid.Quote(id), len(found)))
			}
			if found[0].GoldNoEvent = found[0].Gold == "" && !isEventType(event); isEventType(event) {
				found[0].Gold = event
			}
		}
	}
	return nil
}
