package datasets_test

import (
	"fmt"
	"log"
	"reflect"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
)

func ExampleSentences() {
	t, err := datasets.Alternations.Load()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(t.Sentences), t.Origin)
	// Output: 309 bundled sentences, model-written and model-labelled: scores on them are no evidence
}

func TestBundledSentencesDifferOnlyInTheirTrees(t *testing.T) {
	written, err := datasets.Alternations.Load()
	if err != nil {
		t.Fatal(err)
	}
	predicted, err := datasets.PredictedAlternations.Load()
	if err != nil {
		t.Fatal(err)
	}
	if len(predicted.Sentences) != len(written.Sentences) || len(written.Notes)+len(predicted.Notes) > 0 {
		t.Fatalf("%d and %d sentences, with the notes %q and %q", len(written.Sentences), len(predicted.Sentences), written.Notes, predicted.Notes)
	}
	for i, s := range written.Sentences {
		if len(s.Predicates) == 0 || !reflect.DeepEqual(s.Predicates, predicted.Sentences[i].Predicates) {
			t.Errorf("sentence %d has the predicates %v and %v", i+1, s.Predicates, predicted.Sentences[i].Predicates)
		}
	}
	if _, err := datasets.Sentences("other").Load(); err == nil || !strings.Contains(err.Error(), "choose alternations") {
		t.Errorf("an unknown name gave %v", err)
	}
}
