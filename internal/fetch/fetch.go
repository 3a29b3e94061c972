// Package fetch downloads files whose checksums are known in advance.
package fetch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/scriptmodel/toolkit/internal/atomicfile"
)

const (
	// timeout bounds each file's download. A context can shorten it.
	timeout = 5 * time.Minute
	// maxBytes bounds what a wrong server can make us hold in memory.
	maxBytes = 64 << 20
)

// A File is a slash-separated path and the SHA-256 of its content, in hex.
type File struct {
	Path, SHA256 string
	// Check stands in for SHA256 when no checksum is known.
	Check func(data []byte) error
}

func (f File) verify(data []byte) error {
	if f.SHA256 == "" && f.Check != nil {
		return f.Check(data)
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(data)); sum != f.SHA256 {
		return fmt.Errorf("its SHA-256 checksum is %s, not %s", sum, f.SHA256)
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
// once its checksum has matched, so a failed call can simply be repeated.
func All(ctx context.Context, base, dir string, files []File) error {
	for _, file := range files {
		target := filepath.Join(dir, filepath.FromSlash(file.Path))
		if data, err := os.ReadFile(target); err == nil && file.verify(data) == nil {
			continue
		}
		if err := download(ctx, base, file, target); err != nil {
			return fmt.Errorf("downloading %s: %w", file.Path, err)
		}
	}
	return nil
}

func download(ctx context.Context, base string, file File, target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	path := url.URL{Path: file.Path}
	data, err := get(ctx, strings.TrimSuffix(base, "/")+"/"+path.EscapedPath())
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("timed out: %w", err)
	}
	if err != nil {
		return err
	}
	if err := file.verify(data); err != nil {
		return fmt.Errorf("not kept: %w", err)
	}
	return atomicfile.Write(target, data)
}

func get(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", address, response.Status)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxBytes+1))
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s sent more than %d MiB", address, maxBytes>>20)
	}
	return data, err
}
