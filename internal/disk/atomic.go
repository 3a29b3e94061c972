package disk

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// Write replaces the file at path with data.
func Write(path string, data []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream replaces the file at path with what fill writes, unless fill fails.
// The writer is buffered, and an error in writing is reported even if fill drops it.
func Stream(path string, fill func(io.Writer) error) error {
	err := replace(path, func(file io.Writer) error {
		w := bufio.NewWriterSize(file, 64<<10)
		if err := fill(w); err != nil {
			return err
		}
		return w.Flush()
	})
	if err == nil {
		return nil
	}
	// The temporary file's name would only confuse.
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
