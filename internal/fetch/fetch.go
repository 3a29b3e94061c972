// Package fetch downloads files whose checksums are known in advance.
package fetch

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/scriptmodel/toolkit/internal/disk"
)

const (
	// timeout bounds each file's download. A context can shorten it.
	timeout = 5 * time.Minute
	// slowestRate, in bytes a second, gives a file of known size more time.
	slowestRate = 30_000
	// A busy server is asked this often, if it names a wait of at most maxWait.
	maxTries = 4
	maxWait  = 2 * time.Minute
	// maxFailures in a row show that the fault is not one file's.
	maxFailures = 3
	// maxBytes bounds what a wrong server can make us hold in memory.
	maxBytes = 64 << 20
)

// errBusy says that the server wants no more requests for now.
var errBusy = errors.New("try again")

// A File is a slash-separated path and the SHA-256 of its content, in hex.
type File struct {
	Path, SHA256 string
	// GitBlob, the id that git gives the content, stands in for an unknown SHA256.
	GitBlob string
	// Size, if it is known, lets the file be larger than maxBytes.
	Size int64
	// Progress, if not nil, is written the bytes as they arrive.
	Progress io.Writer
}

func (f File) verify(data []byte) error {
	kind, want, hash := "SHA-256", f.SHA256, sha256.New()
	if f.GitBlob != "" {
		kind, want, hash = "git blob", f.GitBlob, sha1.New()
		hash.Write(fmt.Appendf(nil, "blob %d\x00", len(data)))
	}
	hash.Write(data)
	if sum := fmt.Sprintf("%x", hash.Sum(nil)); sum != want {
		return fmt.Errorf("its %s checksum is %s, not %s", kind, sum, want)
	}
	return nil
}

// DataDir returns the folder that holds the real corpora: dir if it is not
// empty, else SCRIPTMODEL_DATA, else a folder in the user's cache.
func DataDir(dir string) (string, error) {
	if dir != "" {
		return dir, nil
	}
	if dir := os.Getenv("SCRIPTMODEL_DATA"); dir != "" {
		return dir, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no folder for data; set SCRIPTMODEL_DATA: %w", err)
	}
	return filepath.Join(cache, "scriptmodel", "data"), nil
}

// All downloads each file from below the address base to the same path below
// dir. It skips those that are already there and whole. A file appears only
// once its checksum has matched, so a failed call can simply be repeated. One
// file's failure does not keep the others back, but a few in a row end the call.
func All(ctx context.Context, base, dir string, files []File) error {
	var failures []error
	inARow := 0
	for _, file := range files {
		target := filepath.Join(dir, filepath.FromSlash(file.Path))
		if data, err := os.ReadFile(target); err == nil && file.verify(data) == nil {
			continue
		}
		err := download(ctx, base, file, target)
		if err == nil {
			inARow = 0
			continue
		}
		failures = append(failures, fmt.Errorf("downloading %s: %w", file.Path, err))
		if inARow++; inARow == maxFailures || ctx.Err() != nil || errors.Is(err, errBusy) {
			break
		}
	}
	return errors.Join(failures...)
}

func download(ctx context.Context, base string, file File, target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	path := url.URL{Path: file.Path}
	data, err := get(ctx, file, strings.TrimSuffix(base, "/")+"/"+path.EscapedPath())
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("timed out: %w", err)
	}
	if err != nil {
		return err
	}
	if err := file.verify(data); err != nil {
		return fmt.Errorf("not kept: %w", err)
	}
	return disk.Write(target, data)
}

func get(ctx context.Context, file File, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout+time.Duration(file.Size/slowestRate)*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := ask(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	limit := max(maxBytes, file.Size)
	data, err := io.ReadAll(io.TeeReader(io.LimitReader(response.Body, limit+1), cmp.Or(file.Progress, io.Discard)))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s sent more than %d MiB", request.URL.Redacted(), limit>>20)
	}
	return data, err
}

// ask returns the server's answer if it is 200 OK. It waits for a busy server.
func ask(request *http.Request) (*http.Response, error) {
	for try := 1; ; try++ {
		response, err := http.DefaultClient.Do(request)
		if err != nil || response.StatusCode == http.StatusOK {
			return response, err
		}
		_ = response.Body.Close()
		refusal := fmt.Errorf("%s answered %s", request.URL.Redacted(), response.Status)
		wait, busy := retryAfter(response)
		if !busy {
			return nil, refusal
		}
		if try == maxTries || wait > maxWait {
			return nil, fmt.Errorf("%w; %w in %v", refusal, errBusy, wait.Round(time.Second))
		}
		select {
		case <-time.After(wait):
		case <-request.Context().Done():
			return nil, request.Context().Err()
		}
	}
}

// retryAfter returns the wait that a busy server asks for, in seconds or as a
// date (RFC 9110, section 10.2.3).
func retryAfter(response *http.Response) (wait time.Duration, busy bool) {
	if response.StatusCode != http.StatusTooManyRequests && response.StatusCode != http.StatusServiceUnavailable {
		return 0, false
	}
	header := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(header)
	return max(0, time.Until(date)), err == nil
}
