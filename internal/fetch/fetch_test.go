package fetch_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/internal/fetch"
)

const content = "boil water"

var file = fetch.File{Path: "one's tea (hot)#1.txt", SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}

func ExampleDataDir() {
	dir, err := fetch.DataDir("corpora")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(dir)
	// Output: corpora
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestOnlyMissingOrDamagedFilesAreFetched(t *testing.T) {
	var requests atomic.Int32
	base := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.URL.Path == "/"+file.Path {
			fmt.Fprint(w, content)
		}
	})
	dir := t.TempDir()
	target := filepath.Join(dir, file.Path)
	download := func(want int32) {
		t.Helper()
		if err := fetch.All(t.Context(), base+"/", dir, []fetch.File{file}); err != nil {
			t.Fatal(err)
		}
		if data, err := os.ReadFile(target); string(data) != content || requests.Load() != want {
			t.Fatalf("%q, %v after %d requests, want %d", data, err, requests.Load(), want)
		}
	}
	download(1)
	download(1)
	if err := os.Truncate(target, 4); err != nil {
		t.Fatal(err)
	}
	download(2)
}

func TestAFailedDownloadLeavesNoFile(t *testing.T) {
	for fault, handler := range map[string]http.HandlerFunc{
		"404 Not Found":    http.NotFound,
		"SHA-256 checksum": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Please log in") },
		"unexpected EOF": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, content)
		},
		"more than 64 MiB": func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<20))
			}
		},
	} {
		checkFailure(t.Context(), t, serve(t, handler), file, fault)
	}
}

func TestAStalledDownloadTimesOut(t *testing.T) {
	base := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, content[:4])
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	checkFailure(ctx, t, base, file, "timed out")
}

func TestAFileThatFailsKeepsNoOtherBack(t *testing.T) {
	base := serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) })
	checkFailure(t.Context(), t, base, fetch.File{Path: "a"}, "not kept")
	dir := t.TempDir()
	// The id is what "git hash-object" prints for the content.
	err := fetch.All(t.Context(), base, dir, []fetch.File{{Path: "a", GitBlob: "00"}, {Path: "b", GitBlob: "0c5f6edaba795ac10acd6c4d82dbb6cf5f085044"}, file})
	if kept, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), "downloading a: not kept: its git blob") || len(kept) != 2 {
		t.Errorf("kept %v, with the error %v", kept, err)
	}
}

func TestADeadMirrorIsNotAskedForEveryFile(t *testing.T) {
	var requests atomic.Int32
	base := serve(t, func(w http.ResponseWriter, r *http.Request) { requests.Add(1); http.NotFound(w, r) })
	if err := fetch.All(t.Context(), base, t.TempDir(), slices.Repeat([]fetch.File{file}, 10)); err == nil || requests.Load() != 3 {
		t.Errorf("%v after %d requests", err, requests.Load())
	}
}

func checkFailure(ctx context.Context, t *testing.T, base string, file fetch.File, fault string) {
	t.Helper()
	dir := t.TempDir()
	err := fetch.All(ctx, base, dir, []fetch.File{file})
	if err == nil || !strings.Contains(err.Error(), fault) || !strings.Contains(err.Error(), file.Path) {
		t.Errorf("the error is %v, want one with the file and %q", err, fault)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("%s: left %v, %v", fault, left, err)
	}
}

func TestDataDirPrefersTheArgumentThenTheEnvironment(t *testing.T) {
	for _, c := range [][3]string{{"a", "b", "a"}, {"", "b", "b"}, {"", "", filepath.Join("scriptmodel", "data")}} {
		t.Setenv("SCRIPTMODEL_DATA", c[1])
		if got, err := fetch.DataDir(c[0]); err != nil || !strings.HasSuffix(got, c[2]) {
			t.Errorf("got %q, %v, want %q", got, err, c[2])
		}
	}
}
