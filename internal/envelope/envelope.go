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
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/internal/atomicfile"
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
	return atomicfile.Write(path, data)
}

func (f Format) encode(payload any) ([]byte, error) {
	plain, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	if len(plain) > MaxSize {
		return nil, tooLarge(len(plain))
	}
	return f.seal(plain, len(plain))
}

// seal packs a large payload on all cores, as gzip members that read as one stream.
func (f Format) seal(plain []byte, size int) ([]byte, error) {
	const memberSize = 2 << 20
	members := make([][]byte, len(plain)/memberSize+1)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range members {
		group.Go(func() (err error) {
			members[i], err = pack(plain[i*memberSize : min((i+1)*memberSize, len(plain))])
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	body := slices.Concat(members...)
	return append([]byte(f.firstLine(size, body)), body...), nil
}

func pack(plain []byte) ([]byte, error) {
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(plain)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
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
