package datasets_test

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/testkit"
)

// mirrored returns an empty copy of DeScript that downloads from handler.
func mirrored(t *testing.T, handler http.HandlerFunc) datasets.DeScript {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return datasets.DeScript{Dir: t.TempDir(), URL: server.URL}
}

func TestDeScriptDownloadKeepsNothingFromABadMirror(t *testing.T) {
	for fault, c := range map[string]struct {
		handler  http.HandlerFunc
		patience time.Duration
	}{
		"404":      {http.NotFound, time.Minute},
		"checksum": {func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<scripts/>") }, time.Minute},
		"timed out": {func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "<scripts>")
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}, 100 * time.Millisecond},
	} {
		release := mirrored(t, c.handler)
		ctx, cancel := context.WithTimeout(t.Context(), c.patience)
		err := release.Download(ctx)
		cancel()
		if err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("the error is %v, want one with %q", err, fault)
		}
		err = filepath.WalkDir(release.Dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				t.Errorf("%s: left %s", fault, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

// A local copy may lack the held-out labels, which come after all ESD files.
func TestDeScriptDownloadsFromALocalMirror(t *testing.T) {
	release := mirrored(t, http.FileServer(http.Dir(filepath.Join(testkit.DataDir(t), "descript"))).ServeHTTP)
	err := release.Download(t.Context())
	if err != nil && (!strings.Contains(err.Error(), "gold_paraphrase_sets") || !strings.Contains(err.Error(), "404")) {
		t.Fatal(err)
	}
	for _, name := range []string{"washing one's hair", "sending food back (in a restaurant)"} {
		if c, err := release.Scenario(name).Load(); err != nil || len(c.ESDs) < 50 {
			t.Errorf("%s: %v", name, err)
		}
	}
}
