package disk

import (
	"io"

	"github.com/natefinch/atomic"
)

// renameio has no Windows build.
func replace(path string, fill func(io.Writer) error) error {
	r, w := io.Pipe()
	defer func() { _ = r.Close() }()
	go func() { w.CloseWithError(fill(w)) }()
	return atomic.WriteFile(path, r)
}
