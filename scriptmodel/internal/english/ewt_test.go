package english_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/english"
)

// An imperative is a sentence of the English Web Treebank with its annotators'
// main verb and head nouns, as lemmas.
type imperative struct {
	text, verb string
	heads      []string
}

// CoNLL-U columns.
const (
	idColumn, formColumn, lemmaColumn, posColumn = 0, 1, 2, 3
	featureColumn, relationColumn, miscColumn    = 5, 7, 9
)

// readImperatives returns the sentences of up to 12 words, not counting
// punctuation, whose root is a verb in the imperative mood.
func readImperatives(t *testing.T, pattern string) []imperative {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(testkit.DataDir(t), "ewt", pattern))
	if err != nil || len(paths) == 0 {
		t.Skipf("the data folder has no ewt/%s", pattern)
	}
	var all []imperative
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for block := range strings.SplitSeq(string(text), "\n\n") {
			if !strings.Contains(block, "Mood=Imp") {
				continue
			}
			if s, words := readSentence(block); s.verb != "" && words <= 12 {
				all = append(all, s)
			}
		}
	}
	return all
}

func readSentence(block string) (s imperative, words int) {
	for line := range strings.Lines(block) {
		row := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if len(row) <= miscColumn || strings.ContainsAny(row[idColumn], "#.-") {
			continue
		}
		s.text += row[formColumn]
		if !strings.Contains(row[miscColumn], "SpaceAfter=No") {
			s.text += " "
		}
		lemma, pos, relation := strings.ToLower(row[lemmaColumn]), row[posColumn], row[relationColumn]
		if pos != "PUNCT" {
			words++
		}
		if relation == "root" && pos == "VERB" && strings.Contains(row[featureColumn], "Mood=Imp") {
			s.verb = lemma
		}
		insidePhrase := slices.Contains([]string{"compound", "flat", "fixed", "goeswith", "amod", "nmod:poss"}, relation)
		if (pos == "NOUN" || pos == "PROPN") && !insidePhrase {
			s.heads = append(s.heads, lemma)
		}
	}
	return s, words
}

func TestImperativesOfTheWebTreebank(t *testing.T) {
	for _, part := range []string{"train", "dev"} {
		t.Run(part, func(t *testing.T) {
			sentences := readImperatives(t, "*-"+part+"*.conllu")
			var texts []string
			for _, s := range sentences {
				texts = append(texts, s.text)
			}
			parser := english.NewParser(texts)
			var verbs, hits, found, wanted float64
			for _, s := range sentences {
				step := parser.Parse(s.text)
				if step.Verb == s.verb {
					verbs++
				}
				missing := slices.Clone(s.heads)
				for _, m := range step.Mentions {
					if i := slices.Index(missing, m.Head); i >= 0 {
						missing = slices.Delete(missing, i, i+1)
						hits++
					}
				}
				found += float64(len(step.Mentions))
				wanted += float64(len(s.heads))
			}
			accuracy, f1 := verbs/float64(len(sentences)), 2*hits/(found+wanted)
			t.Logf("%d sentences: main verb %.3f; heads P %.3f R %.3f F1 %.3f", len(sentences), accuracy, hits/found, hits/wanted, f1)
			if !(accuracy >= 0.90 && f1 >= 0.80) {
				t.Error("want a main verb accuracy of at least 0.90 and a heads F1 of at least 0.80")
			}
		})
	}
}
