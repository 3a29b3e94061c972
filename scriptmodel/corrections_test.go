package scriptmodel_test

import (
	"reflect"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestCorrectionsInAnotherLetterCaseGiveTheSameFit(t *testing.T) {
	fit := func(verb, noun, name string) [][]string {
		c, err := datasets.Coffee.Load()
		if err == nil {
			c, err = c.WithParse("add milk", corpus.Parse{Predicate: []string{verb}, Participants: []string{noun}})
		}
		if err == nil {
			c, err = c.WithSeeds(map[string][]string{"milk": {"add milk"}})
		}
		if err == nil {
			c, err = c.WithSeeds(map[string][]string{name: {"I add a splash of milk"}})
		}
		if err != nil {
			t.Fatal(err)
		}
		r, err := scriptmodel.Fit(t.Context(), c, scriptmodel.Default().Until(20))
		if err != nil {
			t.Fatal(err)
		}
		return append(r.Assignments().Records(), r.Participants().Records()...)
	}
	if !reflect.DeepEqual(fit("add", "milk", "milk"), fit("ADD", "Milk", "Milk")) {
		t.Error("the fits differ")
	}
}
