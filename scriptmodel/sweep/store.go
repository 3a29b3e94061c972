package sweep

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/scriptmodel/toolkit/internal/envelope"
)

// scoringVersion is part of every key. Raise it when the same fit would get
// other scores, so that old entries are left aside.
const scoringVersion = 1

func entryFormat() envelope.Format { return envelope.Format{Kind: "sweep entry", Version: 1} }

type entry struct {
	Key    string `json:"key"`
	Scores scores `json:"scores"`
}

// A store is a folder with a file for each finished fit. Processes share it
// without locks: files appear atomically, and a key always gets the same
// bytes. The empty store keeps nothing.
type store string

func openStore(dir string) (store, error) {
	if dir == "" {
		return "", nil
	}
	if err := checkWritable(dir); err != nil {
		return "", fmt.Errorf("cannot store fits in %s: %w", dir, err)
	}
	return store(dir), nil
}

func checkWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	probe, err := os.MkdirTemp(dir, ".probe")
	if err != nil {
		return err
	}
	return os.Remove(probe)
}

func (s store) path(key string) string { return filepath.Join(string(s), key+".scores") }

// load returns nil for an entry that is missing or damaged: both are fitted again.
func (s store) load(key string) scores {
	if s == "" {
		return nil
	}
	var stored entry
	if _, err := entryFormat().Load(s.path(key), &stored); err != nil || stored.Key != key {
		return nil
	}
	return stored.Scores
}

func (s store) save(key string, scored scores) error {
	if s == "" {
		return nil
	}
	return entryFormat().Save(s.path(key), entry{key, scored})
}

// digest hashes the parts' JSON.
func digest(parts ...any) (string, error) {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(parts); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), nil
}
