// Package disk reads and writes files. It turns the files that people save into
// text, and replaces a file in one step, so that a crash or a full disk leaves
// either the old content or the new.
package disk

import (
	"fmt"
	"os"
	"path/filepath"
)

// Exists reports whether a file or a folder is there.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsFolder reports whether a folder is there.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// CacheDir returns the folder that an environment variable names, or else the
// toolkit's folder of that name in the user's cache.
func CacheDir(name, variable string) (string, error) {
	if dir := os.Getenv(variable); dir != "" {
		return dir, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil && variable != "" {
		err = fmt.Errorf("no folder for %s; set %s: %w", name, variable, err)
	}
	return filepath.Join(cache, "scriptmodel", name), err
}
