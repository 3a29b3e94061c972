package sweep

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/internal/job"
)

// scoringVersion is part of every key. Raise it when the same fit would get
// other scores, so that old entries are left aside.
const scoringVersion = 6

func entryFormat() envelope.Format { return envelope.Format{Kind: "sweep entry", Version: 1} }

// An entry is what is kept of a finished fit.
type entry struct {
	Key    string   `json:"key"`
	Scores scores   `json:"scores"`
	Notes  []string `json:"notes,omitempty"`
}

// load fills in the entry with its key, unless that is missing or damaged.
func (e *entry) load(store job.Store) (found bool) {
	var stored entry
	if store.Dir == "" {
		return false
	}
	if _, err := entryFormat().Load(store.ScoresPath(e.Key), &stored); err == nil && stored.Key == e.Key {
		*e = stored
	}
	return e.Scores != nil
}

// digest hashes the parts' JSON.
func digest(parts ...any) (string, error) {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(parts); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), nil
}
