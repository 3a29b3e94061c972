// Package disk reads and writes files. It turns the files that people save into
// text, and replaces a file in one step, so that a crash or a full disk leaves
// either the old content or the new.
package disk

import "os"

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
