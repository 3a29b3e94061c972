package datasets

import (
	"embed"
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

//go:embed sentences/*.conllu
var sentenceFiles embed.FS

// Sentences are a small bundled treebank with role labels. It is model-written
// and model-labelled: good for trying role induction, but scores on it are no
// evidence.
type Sentences string

// The bundled treebanks hold the same 309 short sentences, which show passives,
// datives, benefactives and other alternations.
const (
	// Alternations has model-written trees, in Universal Dependencies.
	Alternations Sentences = "alternations"
	// PredictedAlternations has the trees that spaCy's small English model gives.
	PredictedAlternations Sentences = "alternations-predicted"
)

// Load returns the treebank, which makes Sentences a [treebank.Source].
func (s Sentences) Load() (*treebank.Treebank, error) {
	file := "sentences/" + string(s) + ".conllu"
	text, err := sentenceFiles.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("there are no bundled sentences %q; choose %s or %s", string(s), Alternations, PredictedAlternations)
	}
	t, err := treebank.FromText(file, string(text))
	if err != nil {
		return nil, err
	}
	t.Origin = "bundled sentences, model-written and model-labelled: scores on them are no evidence"
	return t, nil
}
