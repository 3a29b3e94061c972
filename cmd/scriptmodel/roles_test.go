//go:build unix

package main_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

const parsedSentence = `1	=Ann	=ann	PROPN	NNP	_	2	nsubj	_	_
2	gave	give	VERB	VBD	_	0	root	_	_
3	Bob	bob	PROPN	NNP	_	2	iobj	_	_
4	tea	tea	NOUN	NN	_	2	obj	_	_
`

func TestRolesCountsSentencesAcrossFiles(t *testing.T) {
	out, in := t.TempDir(), file(t, "one.conllu", parsedSentence)
	mentions(t, succeeds(t, command("roles", in, in, "--out", out)).stdout, "sentences: 2", "give", "roles.csv")
	mentions(t, read(t, out, "arguments.csv"), "sentence,predicate,argument,lemma,key,filler,role", "\n2,2,1,give,nsubj,'=ann,")
}

func TestRolesFlagsChangeThePreset(t *testing.T) {
	out := t.TempDir()
	got := succeeds(t, command("roles", "--example", "--beta=2.5", "--preset=slides", "--uniform=false", "--model=factored", "--out", out))
	mentions(t, got.stdout, "model-written", "Against gold")
	result, err := roles.Load(filepath.Join(out, "roles.scriptmodel"))
	check(t, err)
	want := roles.Slides()
	want.Beta, want.Uniform, want.Model = 2.5, false, roles.Factored
	if result.Config() != want {
		t.Errorf("the settings are %+v, want %+v", result.Config(), want)
	}
}

func TestRolesLabelsWithASavedModel(t *testing.T) {
	fitted, out, in := t.TempDir(), t.TempDir(), file(t, "new.conllu", parsedSentence)
	succeeds(t, command("roles", "--example", "--out", fitted))
	model, before := filepath.Join(fitted, "roles.scriptmodel"), snapshot(t, fitted)
	mentions(t, succeeds(t, command("roles", in, "--using", model, "--out", out)).stdout, "arguments: 3")
	if rows := strings.Count(read(t, out, "arguments.csv"), "\n1,2,"); rows != 3 {
		t.Errorf("%d rows for 3 arguments", rows)
	}
	fails(t, command("roles", in, "--using", model, "--out", fitted), "choose another --out")
	fails(t, command("roles", in, "--using", model, "--beta=1", "--out", out), "--beta has no effect")
	sameFiles(t, fitted, before)
}

func TestRolesNamesWhatIsWrong(t *testing.T) {
	out, in := t.TempDir(), file(t, "bad.conllu", parsedSentence+"5\t.\n")
	fails(t, command("roles", in, "--out", out), "bad.conllu:5:", "columns")
	fails(t, command("roles", "--out", out), "--example")
	fails(t, command("roles", "--example"), "--out")
	fails(t, command("roles", "--example", in, "--out", out), "takes the place of files", in)
	fails(t, command("roles", "--example", "--predicted-syntax", "--out", out), "CoNLL-2009")
	fails(t, command("roles", "--example", "--model=lda", "--out", out), `"lda"`, "coupled")
	if files := snapshot(t, out); len(files) > 0 {
		t.Errorf("%d files were written", len(files))
	}
}

func TestDownloadOffersPropBank(t *testing.T) {
	mirror := httptest.NewServer(http.NotFoundHandler())
	defer mirror.Close()
	fails(t, command("download", "propbank", "--url", mirror.URL, "--data", t.TempDir()), "CDLA-Sharing-1.0", "en_ewt-up-train.conllu", "404")
}
