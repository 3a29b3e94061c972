package syntax_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/roles/internal/syntax"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

// parse reads tokens written as lemma/tag/head/relation.
func parse(text string) syntax.Tree {
	var tokens []treebank.Token
	for word := range strings.FieldsSeq(text) {
		parts := strings.Split(word, "/")
		head, _ := strconv.Atoi(parts[2])
		tokens = append(tokens, treebank.Token{Lemma: parts[0], Tag: parts[1], Head: head, Relation: parts[3]})
	}
	return syntax.NewTree(tokens)
}

func Example() {
	const verb = 3
	tree := parse("vase/NN/3/nsubj:pass be/VBD/3/aux:pass break/VBN/0/root by/IN/5/case cat/NN/3/obl")
	args := tree.Arguments(verb)
	for i, deep := range tree.DeepKeys(verb, args) {
		fmt.Println(tree.Lemma(args[i]), tree.PlainKey(verb, args[i]), deep)
	}
	// Output:
	// vase PASS:L:nsubj:pass obj
	// cat PASS:R:obl_by nsubj
}

// describe gives the last verb's arguments as lemma=deep key.
func describe(tree syntax.Tree) string {
	verbs := tree.Verbs()
	verb := verbs[len(verbs)-1]
	args := tree.Arguments(verb)
	keys := tree.DeepKeys(verb, args)
	for i, arg := range args {
		keys[i] = tree.Lemma(arg) + "=" + keys[i]
	}
	return strings.Join(keys, " ")
}

func TestEverySchemeGivesTheSameArguments(t *testing.T) {
	for want, schemes := range map[string][]string{ // Universal Dependencies, CoNLL-2008, spaCy
		"vase=obj may=aux cat=nsubj": {
			"vase/NN/4/nsubj:pass may/MD/4/aux be/VB/4/aux:pass break/VBN/0/root by/IN/6/case cat/NN/4/obl:agent",
			"vase/NN/2/SBJ may/MD/0/ROOT be/VB/2/VC break/VBN/3/VC by/IN/4/LGS cat/NN/5/PMOD",
			"vase/NN/4/nsubjpass may/MD/4/aux be/VB/4/auxpass break/VBN/0/ROOT by/IN/4/agent cat/NN/5/pobj",
		},
		"i=nsubj she=iobj book=obj monday=time": {
			"i/PRP/2/nsubj give/VBD/0/root she/PRP/2/iobj book/NN/2/obj on/IN/6/case monday/NNP/2/obl",
			"i/PRP/2/SBJ give/VBD/0/ROOT she/PRP/2/OBJ book/NN/2/OBJ on/IN/2/TMP monday/NNP/5/PMOD",
			"i/PRP/2/nsubj give/VBD/0/ROOT she/PRP/2/dative book/NN/2/dobj on/IN/2/prep monday/NNP/5/pobj",
		},
		"i=nsubj monday=time": {
			"i/PRP/2/nsubj leave/VBD/0/root monday/NNP/2/obl:tmod",
			"i/PRP/2/SBJ leave/VBD/0/ROOT monday/NNP/2/TMP",
			"i/PRP/2/nsubj leave/VBD/0/root monday/NNP/2/tmod", // Stanford's
			"i/PRP/2/nsubj leave/VBD/0/root monday/NNP/2/nmod:tmod",
		},
		"i=nsubj rome=obl_to": {
			"i/PRP/2/nsubj want/VBP/0/root to/TO/4/mark go/VB/2/xcomp to/IN/6/case rome/NNP/4/obl",
			"i/PRP/2/SBJ want/VBP/0/ROOT to/TO/2/OPRD go/VB/3/IM to/TO/4/DIR rome/NNP/5/PMOD",
			"i/PRP/2/nsubj want/VBP/0/ROOT to/TO/4/aux go/VB/2/xcomp to/IN/4/prep rome/NNP/5/pobj",
		},
		"book=obj i=nsubj": {
			"book/NN/0/root which/WDT/4/obj i/PRP/4/nsubj read/VBD/1/acl:relcl",
			"book/NN/0/ROOT which/WDT/4/OBJ i/PRP/4/SBJ read/VBD/1/NMOD",
			"book/NN/0/ROOT which/WDT/4/dobj i/PRP/4/nsubj read/VBD/1/relcl",
		},
		"i=nsubj quickly=manner": {
			"i/PRP/2/nsubj eat/VBD/0/root and/CC/4/cc leave/VBD/2/conj quickly/RB/4/advmod",
			"i/PRP/2/SBJ eat/VBD/0/ROOT and/CC/2/COORD leave/VBD/3/CONJ quickly/RB/4/MNR",
			"i/PRP/2/nsubj eat/VBD/0/ROOT and/CC/2/cc leave/VBD/2/conj quickly/RB/4/advmod",
		},
	} {
		for _, text := range schemes {
			if got := describe(parse(text)); got != want {
				t.Errorf("%s: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestKeys(t *testing.T) {
	for _, c := range []struct {
		text      string
		verb, arg int
		want      string // plain, refined and rule
	}{
		{"i/PRP/3/nsubj have/VBP/3/aux eat/VBN/0/root", 3, 1, "ACT:L:nsubj ACT:L:nsubj nsubj"},
		{"have/VBP/2/aux eat/VBN/0/root drink/VBN/2/conj tea/NN/3/obj", 3, 4, "ACT:R:obj ACT:R:obj obj"},
		{"book/NN/0/root write/VBN/1/acl by/IN/4/case ann/NNP/2/obl", 2, 4, "PASS:R:obl_by PASS:R:obl_by nsubj"},
		{"book/NN/0/root write/VBN/1/acl", 2, 1, "PASS:L:root PASS:L:nsubj:pass obj"},
		{"book/NN/0/root i/PRP/3/nsubj read/VBD/1/acl:relcl", 3, 1, "ACT:L:root ACT:L:^head obj"},
		{"never/RB/2/advmod go/VB/0/root", 2, 1, "ACT:L:advmod neg neg"},
		{"ask/VB/0/root if/IN/3/mark go/VB/1/ccomp", 1, 3, "ACT:R:ccomp_if ACT:R:ccomp_if obj"},
		{"go/VB/0/root to/IN/3/case ann/NNP/1/obl 's/POS/3/case", 1, 3, "ACT:R:obl_to ACT:R:obl_to obl_to"},
	} {
		tree := parse(c.text)
		if got := tree.PlainKey(c.verb, c.arg) + " " + tree.RefinedKey(c.verb, c.arg) + " " + tree.RuleKey(c.verb, c.arg); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestARoleOnAPrepositionIsFilledByItsNoun(t *testing.T) {
	tree := parse("go/VB/0/ROOT out/IN/1/DIR of/IN/2/PMOD town/NN/3/PMOD")
	if content, top := tree.Content(1, 2), tree.Top(1, 4); content != 4 || top != 2 {
		t.Errorf("the content is token %d and the top token %d, want 4 and 2", content, top)
	}
}
