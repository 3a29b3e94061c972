package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A listed file was named by the user, or found in a folder that was.
type listed struct {
	path, folder string
	// subfolder is the name of the one in that folder that holds the file, if any.
	subfolder string
	// skipped is a note on the files beside it that were not read, if any.
	skipped string
}

// listFiles replaces each folder by the files in it and, if deep is set, below it.
func listFiles(paths []string, deep bool) (files []listed, err error) {
	if len(paths) == 0 {
		return nil, errors.New("no input files were given")
	}
	for _, path := range paths {
		if !disk.IsFolder(path) {
			files = append(files, listed{path: path})
			continue
		}
		inside, err := listFolder(listed{path: path, folder: path}, deep)
		if err != nil {
			return nil, err
		}
		if len(inside) == 0 {
			return nil, fmt.Errorf("%s: the folder has no file in a format that can be read (only --each reads subfolders)", path)
		}
		files = append(files, inside...)
	}
	seen := map[string]bool{}
	for _, file := range files {
		if seen[filepath.Clean(file.path)] {
			return nil, fmt.Errorf("%s: the file is given twice", file.path)
		}
		seen[filepath.Clean(file.path)] = true
	}
	return files, nil
}

func listFolder(folder listed, deep bool) (files []listed, err error) {
	entries, err := os.ReadDir(folder.path)
	if err != nil {
		return nil, err
	}
	sortByName(entries, os.DirEntry.Name)
	var skipped []string
	for _, entry := range entries {
		name, f := entry.Name(), folder
		f.path = filepath.Join(folder.path, name)
		_, isCopy := published.DeScriptScenario(name)
		switch {
		case strings.HasPrefix(name, "."), strings.HasPrefix(name, "~$"), name == "__MACOSX": // Hidden files and Office's locks.
		case deep && (isCopy || holdsResults(f.path)): // Neither is a task that anyone would miss.
		case deep && entry.IsDir():
			f.subfolder = cmp.Or(f.subfolder, name)
			below, err := listFolder(f, deep)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		case disk.IsFolder(f.path), !decode.Knows(name), isCopy, slices.Contains([]string{"readme", "license", "licence", "sha256sums"}, strings.ToLower(decode.Stem(name))):
			skipped = append(skipped, name)
		default:
			files = append(files, f)
		}
	}
	if len(skipped) > 0 {
		text := note.New("did not read everything in the folder", folderName(folder.path)+": "+grid.QuoteAll(skipped))
		for i := range files {
			files[i].skipped = cmp.Or(files[i].skipped, text)
		}
	}
	return files, nil
}

// holdsResults is true for the folder of an earlier fit, or of a fit of each task.
func holdsResults(folder string) bool {
	return slices.ContainsFunc([]string{".scriptmodel-written", "model.scriptmodel"}, func(name string) bool {
		return disk.Exists(filepath.Join(folder, name))
	})
}

// chooseFiles keeps a folder of DeScript's scenarios from being taken for one
// task. It returns the files of the scenario that is wanted, and its name.
func chooseFiles(files []listed, wanted string) ([]listed, string, error) {
	var names []string
	for _, f := range files {
		if name, _ := published.DeScriptScenario(f.path); name != "" && f.folder != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) < 2 {
		return files, wanted, nil
	}
	chosen, err := chooseScenario(names, wanted)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", cmp.Or(files[0].folder, files[0].path), err)
	}
	return slices.DeleteFunc(files, func(f listed) bool {
		name, _ := published.DeScriptScenario(f.path)
		return name != "" && name != chosen
	}), chosen, nil
}

// sortByName sorts as people count: p10 comes after p2.
func sortByName[T any](items []T, name func(T) string) {
	digits := regexp.MustCompile(`[0-9]+`)
	keys := make(map[string]string, len(items))
	for _, item := range items {
		keys[name(item)] = digits.ReplaceAllStringFunc(name(item), func(number string) string { return fmt.Sprintf("%020s", number) }) + "\x00" + name(item)
	}
	slices.SortStableFunc(items, func(a, b T) int { return strings.Compare(keys[name(a)], keys[name(b)]) })
}
