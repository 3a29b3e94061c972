package outdir

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
)

const recordName = ".scriptmodel-written"

// A record tells, by a file's name, what was written there.
type record map[string]written

type written struct {
	Set    string `json:"set,omitempty"`
	SHA256 string `json:"sha256"`
}

// readRecord takes a missing or damaged record for an empty one, which makes
// every file the user's.
func readRecord(folder string) record {
	var r record
	data, err := os.ReadFile(filepath.Join(folder, recordName))
	if err != nil || json.Unmarshal(data, &r) != nil || r == nil {
		return record{}
	}
	return r
}

func (r record) write(folder string) error {
	data, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, recordName), append(data, '\n'), 0o666)
}

// checksum is empty for all but a regular file that can be read.
func checksum(path string) string {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Holds reports whether the folder has the set's files, and the named one as it was written.
func (f *Folder) Holds(set Set, name string) bool {
	r := readRecord(f.path)
	for other, was := range r {
		if _, err := os.Lstat(f.Path(other)); err != nil && was.Set == set.Name {
			return false
		}
	}
	return r[name].Set == set.Name && r[name].SHA256 == checksum(f.Path(name))
}

// recordStrays adds the files that a run had moved in when it was killed. They
// are of no set, since the rest of theirs may not have come.
func (f *Folder) recordStrays() error {
	staging := f.Path(stagingName)
	intended, r := readRecord(staging), readRecord(f.path)
	if len(intended) == 0 {
		return nil
	}
	for name, file := range intended {
		if file != r[name] && filepath.IsLocal(name) && file.SHA256 == checksum(f.Path(name)) {
			r[name] = written{SHA256: file.SHA256}
		}
	}
	return r.write(f.path)
}
