package fetch_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/internal/fetch"
)

// busyServer answers 429 with a Retry-After so many times, and then the file.
func busyServer(t *testing.T, retryAfter string, times int32) (base string, asked *atomic.Int32) {
	asked = new(atomic.Int32)
	return serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if asked.Add(1) <= times {
			w.Header().Set("Retry-After", retryAfter)
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		_, _ = w.Write([]byte(content))
	}), asked
}

func TestABusyServerIsAskedAgainWhenItSays(t *testing.T) {
	for header, least := range map[string]time.Duration{"1": time.Second, "Sun, 06 Nov 1994 08:49:37 GMT": 0} {
		base, asked := busyServer(t, header, 1)
		start := time.Now()
		if err := fetch.All(t.Context(), base, t.TempDir(), []fetch.File{file}); err != nil || asked.Load() != 2 || time.Since(start) < least {
			t.Errorf("%s: got %v after %d requests and %v", header, err, asked.Load(), time.Since(start))
		}
	}
}

func TestWaitingForABusyServerIsBounded(t *testing.T) {
	for header, want := range map[string]struct {
		fault string
		asked int32
	}{
		"0": {"429 Too Many Requests; try again later", 6}, "soon": {"429", 6}, "3600": {"try again in 1h", 1}, "Fri, 01 Jan 2100 00:00:00 GMT": {"try again in", 1},
	} {
		base, asked := busyServer(t, header, 100)
		if checkFailure(t.Context(), t, base, file, want.fault); asked.Load() != want.asked {
			t.Errorf("%s: asked %d times, want %d", header, asked.Load(), want.asked)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	base, _ := busyServer(t, "100", 1)
	checkFailure(ctx, t, base, file, "timed out")
}

func TestOnlyPassingFaultsAreRetried(t *testing.T) {
	for status, want := range map[int]int32{401: 1, 403: 1, 404: 1, 501: 1, 408: 6, 429: 6, 500: 6, 502: 6, 503: 6, 504: 6} {
		var asked atomic.Int32
		base := serve(t, func(w http.ResponseWriter, _ *http.Request) { asked.Add(1); w.WriteHeader(status) })
		if checkFailure(t.Context(), t, base, file, http.StatusText(status)); asked.Load() != want {
			t.Errorf("%d: asked %d times, want %d", status, asked.Load(), want)
		}
	}
}

func TestRateLimitCountsOnceItIsUsedUp(t *testing.T) {
	for header, want := range map[string]string{`"resolvers";r=0;t=3600`: "in 1h", `"resolvers";r=10;t=3600`: "in 2h"} {
		checkFailure(t.Context(), t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("RateLimit", header)
			w.Header().Set("Retry-After", "7200")
			w.WriteHeader(http.StatusTooManyRequests)
		}), file, want)
	}
}

// cutWriter breaks the connection after some bytes, or waits for the client to do so.
type cutWriter struct {
	http.ResponseWriter
	bytes int
	wait  func()
}

func (w cutWriter) Write(data []byte) (int, error) {
	_, _ = w.ResponseWriter.Write(data[:min(w.bytes, len(data))])
	w.ResponseWriter.(http.Flusher).Flush()
	w.wait()
	panic(http.ErrAbortHandler)
}

func TestACutTransferGoesOnWhereItStopped(t *testing.T) {
	for _, fault := range []string{"cut", "no ranges", "silence", "no answer"} {
		t.Run(fault, func(t *testing.T) {
			if fault == "silence" {
				defer fetch.SetMaxSilence(50 * time.Millisecond)()
			}
			var asked atomic.Int32
			base := serve(t, func(w http.ResponseWriter, r *http.Request) {
				// At a byte a request, the file takes more requests than are allowed to fail in a row.
				cut := cutWriter{w, 1, func() {}}
				switch n := asked.Add(1); {
				case fault == "no ranges":
					r.Header.Del("Range")
					cut.bytes = int(n)
				case fault == "silence":
					cut.wait = func() { <-r.Context().Done() }
				case fault == "no answer" && n%2 == 1:
					panic(http.ErrAbortHandler)
				}
				http.ServeContent(cut, r, "", time.Time{}, strings.NewReader(content))
			})
			var progress bytes.Buffer
			watched := file
			watched.Progress = &progress
			if err := fetch.All(t.Context(), base, t.TempDir(), []fetch.File{watched}); err != nil || progress.String() != content {
				t.Errorf("got %q and %v after %d requests", progress.String(), err, asked.Load())
			}
		})
	}
}

func TestAFileOfKnownSizeMayBeLarge(t *testing.T) {
	data := make([]byte, 65<<20)
	var progress bytes.Buffer
	large := fetch.File{Path: "large", SHA256: fmt.Sprintf("%x", sha256.Sum256(data)), Size: int64(len(data)), Progress: &progress}
	base := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(data) })
	if err := fetch.All(t.Context(), base, t.TempDir(), []fetch.File{large}); err != nil || progress.Len() != len(data) {
		t.Errorf("got %v, and progress of %d bytes", err, progress.Len())
	}
}
