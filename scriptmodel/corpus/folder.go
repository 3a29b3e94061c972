package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/note"
)

// listFiles replaces each folder by the files in it.
func listFiles(paths []string) (files, notes []string, err error) {
	if len(paths) == 0 {
		return nil, nil, errors.New("no input files were given")
	}
	for _, path := range paths {
		if !isFolder(path) {
			files = append(files, path)
			continue
		}
		inside, skipped, err := listFolder(path)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, inside...)
		if len(skipped) > 0 {
			notes = append(notes, note.New("did not read everything in the folder", filepath.Base(path)+": "+quoteAll(skipped)))
		}
	}
	seen := map[string]bool{}
	for _, file := range files {
		if seen[filepath.Clean(file)] {
			return nil, nil, fmt.Errorf("%s: the file is given twice", file)
		}
		seen[filepath.Clean(file)] = true
	}
	return files, notes, nil
}

func listFolder(folder string) (files, skipped []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		switch {
		case strings.HasPrefix(name, "."), strings.HasPrefix(name, "~$"): // Hidden files and Office's locks.
		case isFolder(path), !readable(name), strings.EqualFold(stem(name), "readme"):
			skipped = append(skipped, name)
		default:
			files = append(files, path)
		}
	}
	if len(files) == 0 {
		return nil, nil, fmt.Errorf("%s: the folder has no text, CSV, TSV, xlsx, JSON or XML file (subfolders are not read)", folder)
	}
	sortByName(files, filepath.Base)
	return files, skipped, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// sortByName sorts as people count: p10 comes after p2.
func sortByName[T comparable](items []T, name func(T) string) {
	pad := func(number string) string { return fmt.Sprintf("%020s", number) }
	keys := make(map[T]string, len(items))
	for _, item := range items {
		keys[item] = digitRun().ReplaceAllStringFunc(name(item), pad) + "\x00" + name(item)
	}
	slices.SortStableFunc(items, func(a, b T) int { return strings.Compare(keys[a], keys[b]) })
}

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
