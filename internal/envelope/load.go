package envelope

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strconv"

	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Only the kind and version are required, so that a later version may change
// the rest of the line and still be recognized.
var firstLinePattern = regexp.MustCompile(`^scriptmodel ([ -~]{1,64}?) version (\d{1,9})(?: bytes (\d{1,18}))?[ \r\n]`)

// Load reads the file at path into payload and returns the version that wrote
// it. Its errors name the file; that of a missing file is [fs.ErrNotExist].
func (f Format) Load(path string, payload any) (version int, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
		version, err = f.decode(file, payload)
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return 0, fmt.Errorf("cannot read %s: %w", path, inner.Err)
	}
	if err != nil {
		return 0, fmt.Errorf("%s is %w", path, err)
	}
	return version, nil
}

func (f Format) decode(r io.Reader, payload any) (version int, err error) {
	in := bufio.NewReader(r)
	raw, err := in.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return 0, err
	}
	line := string(raw)
	version, size, err := f.parseFirstLine(line)
	if err != nil {
		return 0, err
	}
	// Compression adds far less than this, so a longer file fails its checksum.
	body, err := io.ReadAll(io.LimitReader(in, 2*int64(size)+1024))
	if err != nil {
		return 0, err
	}
	if line != (Format{f.Kind, version}).firstLine(size, body) {
		return 0, fmt.Errorf("%w: its checksum does not match, so it was cut short or changed", ErrDamaged)
	}
	if isTooLarge(size, len(body)) {
		return 0, tooLarge(size)
	}
	if err := unpack(body, size, payload); err != nil {
		return 0, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return version, nil
}

func (f Format) parseFirstLine(line string) (version, size int, err error) {
	if line == "" {
		return 0, 0, fmt.Errorf("%w: it is empty", ErrDamaged)
	}
	match := firstLinePattern.FindStringSubmatch(line)
	if match == nil {
		return 0, 0, fmt.Errorf("%w or %w: it does not begin as a scriptmodel %s does", ErrDamaged, ErrWrongKind, f.Kind)
	}
	// The pattern admits only digits, and a missing size fails the checksum.
	version, _ = strconv.Atoi(match[2])
	size, _ = strconv.Atoi(match[3])
	switch {
	case match[1] != f.Kind:
		return 0, 0, fmt.Errorf("%w: its kind is %q, not %q", ErrWrongKind, match[1], f.Kind)
	case version > f.Version:
		return 0, 0, fmt.Errorf("a %s %w: it has format %d, and this version reads up to %d", f.Kind, ErrNewer, version, f.Version)
	case size > MaxSize:
		return 0, 0, tooLarge(size)
	}
	return version, size, nil
}

func unpack(body []byte, size int, payload any) error {
	r, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return err
	}
	plain, err := io.ReadAll(io.LimitReader(r, int64(size)+1))
	if err != nil {
		return err
	}
	if len(plain) != size {
		return fmt.Errorf("it does not hold the %d bytes that its first line states", size)
	}
	return jsonv1.Unmarshal(plain, payload)
}
