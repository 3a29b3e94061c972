package roles_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

func TestFittedSentencesKeepTheirRoles(t *testing.T) {
	for _, cfg := range everyConfig() {
		r := fit(datasets.Alternations, cfg)
		if !reflect.DeepEqual(must(r.Label(datasets.Alternations)).Arguments().Records(), r.Arguments().Records()) {
			t.Errorf("%+v: the roles changed", cfg)
		}
	}
}

// dative returns "she VERB him a ball" and "she VERB a ball to him".
func dative(verb string) *treebank.Treebank {
	start := []treebank.Token{{Form: "she", Class: "PRON", Head: 2, Relation: "nsubj"}, {Form: verb, Class: "VERB", Relation: "root"}}
	ball := treebank.Token{Form: "ball", Class: "NOUN", Head: 2, Relation: "obj"}
	return &treebank.Treebank{Sentences: []treebank.Sentence{
		{Tokens: append(slices.Clone(start), treebank.Token{Form: "him", Class: "PRON", Head: 2, Relation: "iobj"}, ball)},
		{Tokens: append(slices.Clone(start), ball, treebank.Token{Form: "to", Head: 5, Relation: "case"}, treebank.Token{Form: "Tom", Class: "PROPN", Head: 2, Relation: "obl"})},
	}}
}

func TestNewKeysAreSeatedByTheGraph(t *testing.T) {
	r := fit(datasets.Alternations, roles.Default())
	before := tables(r)
	// The fit never saw "toss", and saw "steal" with neither kind of recipient.
	for _, verb := range []string{"toss", "steal"} {
		role := column(must(r.Label(dative(verb))).Arguments(), "role")
		if want := []string{role[0], role[1], role[2], role[0], role[2], role[1]}; !slices.Equal(role, want) || role[1] == role[0] || role[1] == role[2] {
			t.Errorf("%s has the roles %v", verb, role)
		}
	}
	if !slices.Equal(tables(r), before) {
		t.Error("labelling changed the result")
	}
}
