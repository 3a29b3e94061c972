package plots

import (
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestGroupsShowsWhatDiffers(t *testing.T) {
	var events [][]int
	for d := range 24 {
		events = append(events, [][]int{{1, 2, 4, 5}, {1, 2, 4, 5}, {2, 1, 5}}[d%3])
	}
	c := labelled(teaSteps, events).Corpus()
	c.Columns = []corpus.Column{{Name: "site"}, {Name: "day"}}
	for d := range c.ESDs {
		c.ESDs[d].Values = []string{[]string{"York", "York", "Bath"}[d%3], []string{"Monday", "Friday"}[d%2]}
	}
	r := must(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: events}))
	for column, wanted := range map[string][]string{
		"site": {"York (16)", "Bath (8)", "1. boil water before 2. get cups", "differs"},
		"day":  {"Monday (12)", "No difference"},
	} {
		text := strings.ReplaceAll(render(t, Groups(r, column)).text(), "\n", " ")
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("by %s, %q is not in %q", column, want, text)
			}
		}
		wantLegible(t, column, Groups(r, column))
	}
	if Groups(r, "age").Err() == nil {
		t.Error("a column that does not exist is drawn")
	}
}
