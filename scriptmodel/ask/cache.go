package ask

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// A cache keeps the answers that have been paid for, in a file of JSON. Each is
// under a hash of the model and the question, so the file holds no step.
type cache struct {
	path    string
	answers map[string]string
}

// openCache keeps nothing for an empty path.
func openCache(path string) (*cache, error) {
	c := &cache{path, map[string]string{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, c.save() // A path that takes no file must fail before any answer is paid for.
	}
	if err == nil && (json.Unmarshal(data, &c.answers) != nil || c.answers == nil) {
		err = fmt.Errorf("%s is damaged, or is no file of stored answers: move it away to ask again", path)
	}
	return c, err
}

func cacheKey(parts ...any) string {
	data, _ := json.Marshal(parts) // Strings and numbers always encode.
	return fmt.Sprintf("%.16x", sha256.Sum256(data))
}

func (c *cache) lookUp(keys []string) (answers []string) {
	for _, key := range keys {
		answers = append(answers, c.answers[key])
	}
	return answers
}

func (c *cache) save() error {
	if c.path == "" {
		return nil
	}
	data, _ := json.MarshalIndent(c.answers, "", " ")
	return disk.Write(c.path, data)
}
