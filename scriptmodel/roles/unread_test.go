package roles_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

func TestASettingThatTheModelDoesNotReadIsNamed(t *testing.T) {
	for model, want := range map[roles.Model]int{roles.Coupled: 0, roles.Factored: 2, roles.Rules: 3} {
		cfg := roles.Default()
		cfg.Model = model
		plain := fit(datasets.Alternations, cfg)
		if slices.ContainsFunc(plain.Notes(), note.IsUnread) {
			t.Errorf("%s, with nothing changed: %q", model, plain.Notes())
		}
		noted := 0
		for _, change := range []func(*roles.Config){
			func(c *roles.Config) { c.Power = 3 }, func(c *roles.Config) { c.Iterations = 1 }, func(c *roles.Config) { c.Alpha = 1e9 },
		} {
			changed := cfg
			change(&changed)
			if r := fit(datasets.Alternations, changed); slices.ContainsFunc(r.Notes(), note.IsUnread) {
				if noted++; !reflect.DeepEqual(r.Arguments().Records(), plain.Arguments().Records()) {
					t.Errorf("%q, and yet the roles changed", r.Notes())
				}
			}
		}
		if noted != want {
			t.Errorf("%s: %d settings were named, want %d", model, noted, want)
		}
	}
}
