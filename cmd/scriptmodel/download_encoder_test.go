//go:build unix

package main_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/scriptmodel/encoder"
)

// hubServing stands in for Hugging Face, with dir as MiniLM's pinned commit.
func hubServing(t *testing.T, dir string) string {
	hub := httptest.NewServer(http.StripPrefix("/sentence-transformers/all-MiniLM-L6-v2/resolve/"+published.MiniLMCommit, http.FileServer(http.Dir(dir))))
	t.Cleanup(hub.Close)
	return hub.URL + "/"
}

func TestDownloadEncoderKeepsNoBadFile(t *testing.T) {
	served, models := t.TempDir(), t.TempDir()
	t.Setenv("HF_ENDPOINT", hubServing(t, served))
	t.Setenv("SCRIPTMODEL_MODELS", models)
	fails(t, command("download", "encoder"), "Apache", "config.json", "404")
	check(t, os.WriteFile(filepath.Join(served, "config.json"), []byte("{}"), 0o666))
	fails(t, command("download", "encoder"), "config.json", "SHA-256")
	if left, err := os.ReadDir(filepath.Join(models, published.MiniLM)); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestDownloadEncoderFetchesAndRepairsIt(t *testing.T) {
	if _, err := encoder.Open(encoder.MiniLM); err != nil {
		t.Skip(err)
	}
	served, err := published.MiniLMDir()
	check(t, err)
	models := t.TempDir()
	t.Setenv("HF_ENDPOINT", hubServing(t, served))
	t.Setenv("SCRIPTMODEL_MODELS", models)
	succeeds(t, command("download", "encoder"))
	check(t, os.WriteFile(filepath.Join(models, published.MiniLM, "sentence_bert_config.json"), []byte("{}"), 0o666))
	if _, err = encoder.Open(encoder.MiniLM); err == nil {
		t.Fatal("a changed download was opened")
	}
	mentions(t, err.Error(), "damaged", "scriptmodel download encoder")
	succeeds(t, command("download", "encoder"))
	_, err = encoder.Open(encoder.MiniLM)
	check(t, err)
}
