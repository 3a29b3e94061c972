package datasets_test

import (
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
)

const oneSentence = "1\tDogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\t_\tARG0\n2\tbark\tbark\tVERB\tVBP\t_\t0\troot\t_\t_\tbark.01\tV\n\n"

func TestPropBankKeepsOnlyFilesThatPassTheirCheck(t *testing.T) {
	for name, c := range map[string]struct{ body, fault string }{
		"a treebank": {oneSentence, ""},
		"a web page": {"<html>Sign in</html>", "at least 10 columns"},
		"no roles":   {"1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\n\n", "no role columns"},
		"a cut line": {oneSentence + oneSentence[:20], "train.conllu:4:"},
	} {
		t.Run(name, func(t *testing.T) {
			mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(c.body)) }))
			defer mirror.Close()
			release := datasets.PropBank{Dir: t.TempDir(), URL: mirror.URL}
			// No body is the real dev file, so the download fails there at the latest.
			fault := c.fault
			if fault == "" {
				fault = "en_ewt-up-dev.conllu: not kept: its SHA-256"
			}
			if err := release.Download(t.Context()); err == nil || !strings.Contains(err.Error(), fault) {
				t.Errorf("got %v, want %q", err, fault)
			}
			if _, err := release.Parts("train").Load(); (err == nil) != (c.fault == "") {
				t.Errorf("loading the train part: %v", err)
			}
			if _, err := release.Parts("dev").Load(); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "download propbank") {
				t.Errorf("loading the dev part: %v", err)
			}
		})
	}
}

func TestPropBankReadsEachPartOnce(t *testing.T) {
	release := datasets.PropBank{Dir: filepath.Join(t.TempDir(), "my [data]")}
	dir := filepath.Join(release.Dir, "ewt")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"own-train-1", "own-train-2", "own-dev", "up-dev", "up-test"} {
		if err := os.WriteFile(filepath.Join(dir, "en_ewt-"+name+".conllu"), []byte(oneSentence), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	bank, err := release.Parts("train", "dev").Load()
	if err != nil {
		t.Fatal(err)
	}
	if want := "en_ewt-own-train-1.conllu, en_ewt-own-train-2.conllu, en_ewt-up-dev.conllu"; !strings.HasSuffix(bank.Origin, want) || len(bank.Sentences) != 3 {
		t.Errorf("%d sentences from %s, want 3 from %s", len(bank.Sentences), bank.Origin, want)
	}
	if _, err := release.Parts("*").Load(); err == nil || !strings.Contains(err.Error(), "choose train") {
		t.Errorf("an unknown part gave %v", err)
	}
}
