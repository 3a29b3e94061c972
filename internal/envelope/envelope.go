// Package envelope stores a value in a versioned, checksummed file.
//
// A file is one line of text followed by the value as gzipped JSON:
//
//	scriptmodel KIND version N bytes SIZE sha256 SUM
//
// SIZE is the length of the JSON. SUM covers the line up to " sha256" and
// everything after the line.
package envelope

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// MaxSize is the most bytes of JSON that a file may hold.
const MaxSize = 512 << 20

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

func (f Format) encode(payload any) ([]byte, error) {
	p := newPacker()
	err := (&pieceWriter{add: p.add}).value(reflect.ValueOf(payload))
	if err == nil && p.size > MaxSize {
		err = tooLarge(p.size)
	}
	data, sealErr := f.seal(p, p.size)
	return data, cmp.Or(err, sealErr)
}

func (f Format) seal(p *packer, size int) ([]byte, error) {
	body, err := p.finish()
	return append([]byte(f.firstLine(size, body)), body...), err
}

func (f Format) firstLine(size int, body []byte) string {
	start := fmt.Sprintf("scriptmodel %s version %d bytes %d", f.Kind, f.Version, size)
	sum := sha256.New()
	sum.Write([]byte(start))
	sum.Write(body)
	return fmt.Sprintf("%s sha256 %x\n", start, sum.Sum(nil))
}

func tooLarge(size int) error {
	return fmt.Errorf("%w: it holds %d bytes, and the limit is %d MiB", ErrTooLarge, size, MaxSize>>20)
}
