// Package textfile turns the files that people save into text.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Read returns the text of a file of at most limit bytes, for which no encoding
// can be named. Errors name the file.
func Read(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	text, err := Decode(data, "")
	if bad, ok := errors.AsType[EncodingError](err); ok {
		err = fmt.Errorf("line %d is not UTF-8 text: save the file as UTF-8", bad.Line)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// ReadBytes returns a file of at most limit bytes, undecoded. It refuses a
// larger one without reading it. Errors name the file.
func ReadBytes(path string, limit int64) ([]byte, error) {
	data, err := readBytes(path, limit)
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

func readBytes(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge(limit)
	}
	return ReadAll(file, limit)
}

// ReadAll reads r to its end, unless that is more than limit bytes away.
func ReadAll(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge(limit)
	}
	return data, err
}

func tooLarge(limit int64) error {
	return fmt.Errorf("the file is larger than the limit of %g MiB", float64(limit)/(1<<20))
}
