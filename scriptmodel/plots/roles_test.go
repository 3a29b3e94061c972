package plots_test

import (
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

func TestRoleFigures(t *testing.T) {
	coupled, err := roles.Fit(t.Context(), datasets.Alternations, roles.Default())
	if err != nil {
		t.Fatal(err)
	}
	bare, err := roles.Fit(t.Context(), &treebank.Treebank{Sentences: []treebank.Sentence{{Tokens: []treebank.Token{
		{Form: "dogs", Class: "NOUN", Head: 2, Relation: "nsubj"}, {Form: "bark", Class: "VERB", Relation: "root"},
	}}}}, roles.Default())
	if err != nil {
		t.Fatal(err)
	}
	top := coupled.Pairs(1)
	for name, c := range map[string]struct {
		figure *plots.Figure
		want   []string // in the picture, or else in the error
	}{
		"scores":    {plots.RoleScores(coupled), []string{"<svg", "coupled", "rules", "syntf", "collocation", "model-written"}},
		"graph":     {plots.RoleGraph(coupled, 50), []string{">" + top.Col("key").Records()[0] + "<", ">" + top.Col("other").Records()[0] + "<"}},
		"no gold":   {plots.RoleScores(bare), []string{"<svg", "no gold roles"}},
		"no pairs":  {plots.RoleGraph(bare, 5), []string{"<svg", "no pair"}},
		"no result": {plots.RoleGraph(nil, 5), []string{"the result is nil"}},
		"bad n":     {plots.RoleGraph(coupled, 0), []string{"from 1 to 50"}},
	} {
		svg, err := c.figure.SVG()
		got := string(svg)
		if err != nil {
			got = err.Error()
		}
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: %q is not in %.200q", name, want, got)
			}
		}
	}
}
