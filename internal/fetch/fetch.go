// Package fetch downloads files whose checksums are known in advance.
package fetch

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// maxFailures in a row show that the fault is not one file's.
const maxFailures = 3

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
	return disk.CacheDir("data", "SCRIPTMODEL_DATA")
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
		if inARow++; inARow == maxFailures || ctx.Err() != nil || errors.Is(err, errTryLater) {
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
