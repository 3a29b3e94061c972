// Package envelope stores a value in a versioned, checksummed file.
//
// A file is one line of text followed by the value as gzipped JSON:
//
//	scriptmodel KIND version N bytes SIZE sha256 SUM
//
// SIZE is the length of the JSON. SUM covers the line up to " sha256" and
// everything after the line.
//
// # Changing a format
//
// A new optional field needs no new version, if its zero value means what older
// files meant. For any other change, raise the Version of the [Format], and
// migrate older content where Load returns the version that wrote a file.
//
// Add a fixture of the new version to the package's testdata, and never change
// or remove that of a released one. For the script model, raise the version in
// save_test.go too, and write the missing fixtures with
//
//	go test ./scriptmodel -run Fixtures -write-fixtures
package envelope

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/klauspost/pgzip"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// MaxSize is the most bytes of JSON that a file may hold. Five million short steps take half of it.
const MaxSize = 2000 << 20

// Past largeSize a file may unpack to at most maxRatio times its size, so
// that a small one cannot fill the memory. Models unpack to 5 to 20 times theirs.
const largeSize, maxRatio = 512 << 20, 100

func isTooLarge(size, packed int) bool {
	return size > MaxSize || size > largeSize && size/maxRatio > packed
}

// The reasons for which a file is refused, for use with [errors.Is].
var (
	ErrDamaged   = errors.New("damaged")
	ErrWrongKind = errors.New("the wrong kind of file")
	ErrNewer     = errors.New("written by a newer version of scriptmodel")
	ErrTooLarge  = errors.New("too large")
)

// A Format is one kind of stored file.
type Format struct {
	// Kind names the content in the first line and in errors, such as "model".
	Kind string
	// Version is the one that Save writes, from 1. Load accepts none higher.
	Version int
}

// Save replaces the file at path atomically. Equal payloads give equal bytes.
func (f Format) Save(path string, payload any) error {
	data, err := f.encode(payload)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return disk.Write(path, data)
}

// encode streams the JSON, of which encoding/json would hold three copies, into
// blocks that are compressed on all cores.
func (f Format) encode(payload any) ([]byte, error) {
	var body bytes.Buffer
	packer, err := pgzip.NewWriterLevel(&body, pgzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(json.MarshalWrite(packer, payload, jsonv1.DefaultOptionsV1()), packer.Close()); err != nil {
		return nil, err
	}
	size := packer.UncompressedSize()
	if isTooLarge(size, body.Len()) {
		return nil, tooLarge(size)
	}
	return append([]byte(f.firstLine(size, body.Bytes())), body.Bytes()...), nil
}

func (f Format) firstLine(size int, body []byte) string {
	start := fmt.Sprintf("scriptmodel %s version %d bytes %d", f.Kind, f.Version, size)
	sum := sha256.New()
	sum.Write([]byte(start))
	sum.Write(body)
	return fmt.Sprintf("%s sha256 %x\n", start, sum.Sum(nil))
}

func tooLarge(size int) error {
	return fmt.Errorf("%w: it holds %d bytes, and the limit is %d MiB, or %d MiB of text that repeats itself", ErrTooLarge, size, MaxSize>>20, largeSize>>20)
}
