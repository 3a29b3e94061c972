// Package disk asks what is at a path. It follows links.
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
