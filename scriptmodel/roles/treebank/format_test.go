package treebank_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// recolumned returns a file's tokens with the given columns, in which -1 is blank.
func recolumned(text string, columns ...int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if cells := strings.Fields(line); len(cells) == 0 {
			out.WriteString("\n")
		} else if line[0] != '#' {
			var picked []string
			for _, column := range columns {
				picked = append(picked, append([]string{"_"}, cells...)[column+1])
			}
			out.WriteString(strings.Join(picked, "\t") + "\n")
		}
	}
	return out.String()
}

func TestEveryLayoutOfUniversalPropBankGivesTheSameSentences(t *testing.T) {
	want := load(t, treebank.Files("testdata/propbank-german.conllu")).Sentences
	if got := fmt.Sprint(want[0].Marked, want[1].Predicates); got != "true [{4 [{3 AM-LOC} {5 A0}]} {6 [{5 A0}]}]" {
		t.Fatalf("version 1.0 gave %s", got)
	}
	second := fixture(t, "propbank-2.conllup")
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write([]byte(second)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"2.0":              second,
		"2.0, compressed":  packed.String(),
		"2.0, no header":   second[strings.Index(second, "\n")+1:],
		"in another order": "# global.columns = FORM ID UP:ARGHEADS HEAD DEPREL LEMMA XPOS UPOS UP:PRED\n" + recolumned(second, 1, 0, 11, 6, 7, 2, 4, 3, 10),
	} {
		if got := load(t, treebank.Files(file(t, text))).Sentences; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestAnotherProjectsColumnsAreNotRoles(t *testing.T) {
	text := "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n1 Go go VERB VB _ 0 root _ _ 1:VID\n"
	if s := load(t, treebank.Files(file(t, text))).Sentences[0]; s.Marked {
		t.Errorf("got %v", s)
	}
}

func TestVerbsAreFoundInAnyTagSet(t *testing.T) {
	for tags, want := range map[string]string{"VERB VBD": "VERB VBD", "VBD VERB": "VERB VBD", "VERB _": "VERB ", "VVFIN VVFIN": " VVFIN", "v v": " v"} {
		s := load(t, treebank.Files(file(t, "1 Go go go "+tags+" _ _ 0 0 root root Y go.01 _\n"))).Sentences[0]
		if got := s.Tokens[0].Class + " " + s.Tokens[0].Tag; got != want || len(s.Predicates) != 1 {
			t.Errorf("%s gave %q and %v", tags, got, s.Predicates)
		}
	}
}

func TestDeclaredColumnsThatCannotBeRead(t *testing.T) {
	second := fixture(t, "propbank-2.conllup")
	for want, text := range map[string]string{
		":1: global.columns names roles, but no words": "# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS\n1 _ _ _\n",
		":1: global.columns must name at least":        "# global.columns = ID FORM UPOS\n1 Go VERB\n",
		":8: an argument is token 9":                   strings.Replace(second, "A0:5|", "A0:9|", 1),
		`:8: the argument "A0"`:                        strings.Replace(second, "A0:5|", "A0|", 1),
		":2: a file with these global.columns has":     strings.Replace(second, "\t_\t_\t_\n", "\n", 1),
	} {
		if _, err := treebank.Files(file(t, text)).Load(); err == nil || !strings.Contains(err.Error(), "in.conllu"+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
