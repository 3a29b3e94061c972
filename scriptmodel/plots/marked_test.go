package plots

import (
	"slices"
	"strings"
	"testing"
)

func TestMarkedTintsEventsAndLeavesAsides(t *testing.T) {
	f := Marked(tea(), "w4")
	p := render(t, f)
	p.wantRow("1", "boil water", "2", "get cups", "3", "add tea", "5", "drink tea", "sing")
	for text, event := range map[string]int{"boil water": 1, "drink tea": 5, "sing": 0} {
		l, under := p.find(text), 0
		for e := 1; e <= 5; e++ {
			if slices.ContainsFunc(p.shapes(f.hexOf(f.tint(e).hue, f.tint(e).strength)), func(b box) bool { return b.left < l.X && l.X < b.right && b.top < l.Y && l.Y < b.bottom }) {
				under = e
			}
		}
		if under != event {
			t.Errorf("%q has the tint of event %d, want %d", text, under, event)
		}
	}
	wantError(t, Marked(tea(), "nobody"), `no write-up "nobody"`)
}

func TestMarkedLosesNoWord(t *testing.T) {
	for _, esd := range writeUps(manyEvents(12))[:3] {
		var got, want []string
		for _, r := range setRuns(esd, 150) {
			if got = append(got, r.text); r.x+r.width() > 150 {
				t.Errorf("%+v is too wide", r)
			}
		}
		for _, step := range esd.Steps {
			want = append(want, step.Text)
		}
		if strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("got %q from %q", got, want)
		}
	}
}
