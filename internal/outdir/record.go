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
