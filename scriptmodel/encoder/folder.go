package encoder

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// maxSettingsBytes bounds each file but the weights. The largest vocabularies
// take 10 MB.
const maxSettingsBytes = 64 << 20

// A folder reads a model's files, and keeps the SHA-256 of each by its slash-separated
// name. It keeps its first error too, so that all can be read and then checked once.
type folder struct {
	dir  string
	sums map[string]string
	err  error
}

// require fails the folder unless ok is set.
func (f *folder) require(ok bool, format string, args ...any) {
	if !ok && f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
}

// supports refuses a kind of model unless ok is set, and names the way in for it.
func (f *folder) supports(ok bool, file, format string, args ...any) {
	f.require(ok, "%s: %s; for such a model, give its vectors with --vectors", file, fmt.Sprintf(format, args...))
}

// open returns nil for a file that is not there, and after any error.
func (f *folder) open(name string) (file *os.File, info fs.FileInfo) {
	path := filepath.Join(f.dir, filepath.FromSlash(name))
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	f.err = cmp.Or(f.err, err)
	if f.require(err == nil && info.Mode().IsRegular(), "%s is not a file", name); f.err == nil {
		file, f.err = os.Open(path)
	}
	return file, info
}

// read returns a file's content, if the file exists.
func (f *folder) read(name string) (data []byte, found bool) {
	file, _ := f.open(name)
	if file == nil {
		return nil, false
	}
	defer file.Close() //nolint:errcheck // It was only read.
	data, err := disk.ReadAll(file, maxSettingsBytes)
	f.require(err == nil, "%s: %w", name, err)
	// Git may rewrite line ends, which must not make this another encoder.
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	f.sum(name, bytes.NewReader(data))
	return data, true
}

// decode reads a JSON file over the defaults in into, if the file exists.
func (f *folder) decode(name string, into any) (found bool) {
	data, found := f.read(name)
	if found {
		err := json.Unmarshal(data, into)
		f.require(err == nil, "%s is damaged: %w", name, err)
	}
	return found
}

func (f *folder) sum(name string, content io.Reader) {
	hash := sha256.New()
	_, err := io.Copy(hash, content)
	f.sums[name], f.err = hex.EncodeToString(hash.Sum(nil)), cmp.Or(f.err, err)
}

// checksum is the SHA-256 of what sha256sum prints for the files read, sorted
// by name. Model files store it, so the files that are read must not change.
func (f *folder) checksum() string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f.sums)) {
		fmt.Fprintf(hash, "%s  %s\n", f.sums[name], name)
	}
	return hex.EncodeToString(hash.Sum(nil))
}
