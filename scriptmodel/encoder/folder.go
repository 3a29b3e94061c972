package encoder

import (
	"bytes"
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

// A folder reads a model's files, and keeps the SHA-256 of each by its
// slash-separated name.
type folder struct {
	dir  string
	sums map[string]string
}

func (f *folder) open(name string) (*os.File, fs.FileInfo, error) {
	path := filepath.Join(f.dir, filepath.FromSlash(name))
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("%s is not a file", name)
	}
	file, err := os.Open(path)
	return file, info, err
}

// read returns a file's content, if the file exists.
func (f *folder) read(name string) (data []byte, found bool, err error) {
	file, _, err := f.open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	if err != nil {
		return nil, false, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	if data, err = disk.ReadAll(file, maxSettingsBytes); err != nil {
		return nil, false, fmt.Errorf("%s: %w", name, err)
	}
	// Git may rewrite line ends, which must not make this another encoder.
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	return data, true, f.sum(name, bytes.NewReader(data))
}

// decode reads a JSON file over the defaults in into, if the file exists.
func (f *folder) decode(name string, into any) (found bool, err error) {
	data, found, err := f.read(name)
	if !found || err != nil {
		return false, err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return false, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return true, nil
}

func (f *folder) sum(name string, content io.Reader) error {
	hash := sha256.New()
	_, err := io.Copy(hash, content)
	f.sums[name] = hex.EncodeToString(hash.Sum(nil))
	return err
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
