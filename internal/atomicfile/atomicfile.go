// Package atomicfile replaces a file in one step, so that a crash or a full
// disk leaves either the old content or the new.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
)

// Write replaces the file at path with data.
func Write(path string, data []byte) error {
	err := replace(path, data)
	if err == nil {
		return nil
	}
	// The temporary file's name would only confuse.
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
