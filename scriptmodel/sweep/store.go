package sweep

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"

	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/internal/job"
)

// scoringVersion is part of every key. Raise it when the same fit would get
// other scores, so that old entries are left aside.
const scoringVersion = 5

func entryFormat() envelope.Format { return envelope.Format{Kind: "sweep entry", Version: 1} }

// An entry is what is kept of a finished fit.
type entry struct {
	Key    string   `json:"key"`
	Scores scores   `json:"scores"`
	Notes  []string `json:"notes,omitempty"`
}

// openStore lets the user's umask decide who shares the scores. A store without
// a folder keeps nothing.
func openStore(dir string) (job.Store, error) {
	store := job.Store{Dir: dir}
	if dir == "" {
		return store, nil
	}
	if err := cmp.Or(os.MkdirAll(dir, 0o777), store.Check()); err != nil {
		return store, fmt.Errorf("cannot store fits in %s: %w", dir, err)
	}
	return store, nil
}

// loadEntry gives no scores for one that is missing or damaged: both are fitted again.
func loadEntry(store job.Store, key string) entry {
	var stored entry
	if store.Dir == "" {
		return entry{Key: key}
	}
	if _, err := entryFormat().Load(store.ScoresPath(key), &stored); err != nil || stored.Key != key {
		return entry{Key: key}
	}
	return stored
}

func (e entry) save(store job.Store) error {
	if store.Dir == "" {
		return nil
	}
	return entryFormat().Save(store.ScoresPath(e.Key), e)
}

// digest hashes the parts' JSON.
func digest(parts ...any) (string, error) {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(parts); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), nil
}
