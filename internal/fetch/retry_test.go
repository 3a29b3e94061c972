package fetch_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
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
		"0": {"429", 4}, "soon": {"429", 1}, "3600": {"try again in 1h", 1}, "Fri, 01 Jan 2100 00:00:00 GMT": {"try again in", 1},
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

func TestAFileOfKnownSizeMayBeLarge(t *testing.T) {
	data := make([]byte, 65<<20)
	var progress bytes.Buffer
	large := fetch.File{Path: "large", SHA256: fmt.Sprintf("%x", sha256.Sum256(data)), Size: int64(len(data)), Progress: &progress}
	base := serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(data) })
	if err := fetch.All(t.Context(), base, t.TempDir(), []fetch.File{large}); err != nil || progress.Len() != len(data) {
		t.Errorf("got %v, and progress of %d bytes", err, progress.Len())
	}
}
