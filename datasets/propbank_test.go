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

func TestPropBankChecksEveryFile(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(oneSentence)) }))
	defer mirror.Close()
	release := datasets.PropBank{Dir: t.TempDir(), URL: mirror.URL}
	failure := release.Download(t.Context())
	for _, part := range []string{"train", "dev", "test"} {
		if failure == nil || !strings.Contains(failure.Error(), part+".conllu: not kept") {
			t.Errorf("another treebank passed for %s: %v", part, failure)
		}
		if _, err := release.Parts(part).Load(); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "download propbank") {
			t.Errorf("loading the %s part: %v", part, err)
		}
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
