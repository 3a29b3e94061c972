package treebank_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

func Example() {
	t, err := treebank.Files("testdata/conll2009.txt").Load()
	if err != nil {
		log.Fatal(err)
	}
	s := t.Sentences[0]
	fmt.Printf("%+v\n%+v\n", s.Tokens[1], s.Predicates)
	// Output:
	// {Form:left Lemma:leave Class: Tag:VBD Head:0 Relation:ROOT}
	// [{Token:2 Arguments:[{Token:1 Gold:A0} {Token:3 Gold:AM-TMP}]}]
}

func load(t *testing.T, in treebank.Input) *treebank.Treebank {
	t.Helper()
	bank, err := in.Load()
	if err != nil {
		t.Fatal(err)
	}
	return bank
}

func file(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in.conllu")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEachFormatGivesItsVerbsArguments(t *testing.T) {
	bank := load(t, treebank.Files("testdata/propbank.conllu", "testdata/conll2008.txt"))
	var got []string
	for _, s := range bank.Sentences {
		got = append(got, fmt.Sprint(len(s.Tokens), s.Marked, s.Predicates))
	}
	want := []string{
		"6 true [{4 [{1 ARG0} {3 ARGM-NEG} {5 ARG1}]}]", // not the noun's, nor the empty node's
		"1 true []",
		"2 false []",
		"2 true [{2 [{1 ARG0}]}]",
		"7 true [{5 [{1 A1} {6 A0}]}]",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(bank.Notes) != 1 || !strings.Contains(bank.Notes[0], "propbank.conllu:17: the role columns do not match") {
		t.Errorf("the notes are %q", bank.Notes)
	}
	if got, want := bank.Sentences[4].Tokens[4], (treebank.Token{Form: "sent", Lemma: "send", Tag: "VBN", Head: 2, Relation: "VC"}); got != want {
		t.Errorf("the split form is %+v, want %+v", got, want)
	}
}

func TestPredictedSyntaxComesFromItsOwnColumns(t *testing.T) {
	tokens := load(t, treebank.Input{Paths: []string{"testdata/conll2009.txt"}, PredictedSyntax: true}).Sentences[0].Tokens
	if got := fmt.Sprint(tokens); got != "[{Ann ann  NN 2 SBJ} {left left  VBD 0 ROOT} {at at  IN 2 LOC} {noon noon  NN 2 OBJ}]" {
		t.Errorf("got %s", got)
	}
	_, err := treebank.Input{Paths: []string{"testdata/propbank.conllu"}, PredictedSyntax: true}.Load()
	if err == nil || !strings.Contains(err.Error(), "only CoNLL-2009") {
		t.Errorf("CoNLL-U gave %v", err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, name := range []string{"propbank.conllu", "conll2008.txt", "conll2009.txt"} {
		text := fixture(t, name)
		want := load(t, treebank.Files(file(t, text))).Sentences
		for change, variant := range map[string]string{
			"Windows":       "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
			"old Mac":       strings.ReplaceAll(text, "\n", "\r"),
			"no last line":  strings.TrimRight(text, "\n"),
			"padded blanks": "\n" + strings.ReplaceAll(text, "\n\n", "\n\t\t \n\n"),
			"padded cells":  strings.ReplaceAll(text, "\t", " \t "),
			"UTF-16":        "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00",
		} {
			if got := load(t, treebank.Files(file(t, variant))).Sentences; !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: got %v, want %v", name, change, got, want)
			}
		}
	}
}

func token(id, head any) string {
	return fmt.Sprintf("%v\tgo\tgo\tVERB\tVB\t_\t%v\tdep\t_\t_\n", id, head)
}

func TestAFaultIsReportedByFileAndLine(t *testing.T) {
	var long strings.Builder
	for id := range 501 {
		long.WriteString(token(id+1, id))
	}
	for want, text := range map[string]string{
		" has no sentences":                        "# only a comment\n",
		":1: a CoNLL file has a token a line":      "The dog barked.\n",
		":1: this looks like plain text":           "The dog that lives next door barked at me all night long.\n",
		":2: CoNLL-U has at least 10 columns":      token(1, 0) + "2\tgo\n",
		":2: expected token 2, but found 1":        token(1, 0) + token(1, 0),
		`:2: the id "x" is not a whole number`:     token(1, 0) + token("x", 0),
		`:1: the head "_" in column 7`:             token(1, "_"),
		`:1: the id "1.0" is not a whole number`:   token("1.0", 0),
		":2: token 2 has the head 9":               token(1, 0) + token(2, 9),
		":3: token 1 is its own ancestor":          token(1, 0) + "\n" + token(1, 2) + token(2, 1),
		":1: column 8 names no relation":           strings.Replace(token(1, 0), "dep", "_", 1),
		":1: the line has 14 columns, but one for": strings.Replace(fixture(t, "conll2009.txt"), "\tA0", "", 1),
		":1: this CoNLL-2009 file has no gold":     "1 Go _ go _ VB _ _ _ 0 _ ROOT _ _\n",
		":501: the sentence has more than 500":     long.String(),
		":1: the line is longer than 1 MiB":        strings.Repeat("x", 1<<20+1),
	} {
		if _, err := treebank.Files(file(t, text)).Load(); err == nil || !strings.Contains(err.Error(), "in.conllu"+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTooMuchInputIsRefusedUnread(t *testing.T) {
	path := file(t, "")
	if err := os.Truncate(path, 200<<20); err != nil {
		t.Fatal(err)
	}
	if _, err := treebank.Files(path, path).Load(); err == nil || !strings.Contains(err.Error(), "past 256 MiB") {
		t.Errorf("got %v", err)
	}
}
