//go:build unix

package main_test

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
)

func TestDownloadShowsTheTermsAndKeepsNoBadFile(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("not the corpus"))
	}))
	defer mirror.Close()
	dir := t.TempDir()
	fails(t, command("download", "descript", "--url", mirror.URL, "--data", dir), "research purposes", "SHA-256")
	fails(t, command("download", "other", "--url", mirror.URL, "--data", dir), "descript or propbank")
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			t.Errorf("%s was kept", path)
		}
		return err
	}))
}
