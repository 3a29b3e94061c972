package tasks

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/job"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// unfinishedFile holds the settings of a run that is replacing the folder's fits.
const unfinishedFile = ".scriptmodel-unfinished"

// A listing is what the index says that no task's model does.
type listing struct {
	Tasks []*outcome `json:"tasks"`
	// Strays is the CSV of the write-ups that belong to no task, if there are any.
	Strays string `json:"strays,omitempty"`
}

func readListing(dir string) (l listing, err error) {
	data, err := os.ReadFile(filepath.Join(dir, job.TasksFile))
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	if err != nil || slices.ContainsFunc(l.Tasks, func(o *outcome) bool { return o == nil || !filepath.IsLocal(o.Folder) }) {
		return listing{}, fmt.Errorf("%s has no list of its tasks: run its fit --each again, with --resume", dir)
	}
	return l, nil
}

// save writes the listing and then the index. Only the index goes when a task's fit is replaced.
func (l listing) save(top *outdir.Folder) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	// An earlier fit of the whole pile would pass for part of these results.
	if err := top.Supersede(outdir.Script(), func(string) error { return nil }); err != nil {
		return err
	}
	if err := top.Replace(func(dir string) error { return disk.Write(filepath.Join(dir, job.TasksFile), data) }); err != nil {
		return err
	}
	return top.Supersede(outdir.Index(), l.writeIndex)
}

// Reindex writes the index of [Fit] again, after the fit in one task's folder has been
// edited or replaced. It does nothing for any other folder, or while Fit is unfinished.
func Reindex(folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	dir := filepath.Dir(folder)
	l, _ := readListing(dir) // Most folders are no task's.
	own := slices.IndexFunc(l.Tasks, func(o *outcome) bool { return o.Folder == filepath.Base(folder) })
	if len(l.Tasks) == 0 || own < 0 && disk.Exists(filepath.Join(dir, indexFile)) || disk.Exists(filepath.Join(dir, unfinishedFile)) {
		return nil
	}
	top, err := outdir.Claim(dir)
	if err != nil {
		return err
	}
	defer top.Release()
	for k, o := range l.Tasks {
		if o.Error != "" && k != own {
			continue
		}
		o.Error = ""
		result, err := scriptmodel.Load(filepath.Join(dir, o.Folder, job.ModelFile))
		if err == nil {
			err = o.describe(result)
		}
		if err != nil {
			o.Error = withoutFolders(err.Error(), dir, nil)
		}
	}
	return l.save(top)
}

// begin reports whether an unfinished run with these settings has been here, and
// otherwise records this one if it is to replace what is there.
func begin(dir string, cfg scriptmodel.Config, replacing bool) (continued bool, err error) {
	cfg.Workers = 0
	path, settings := filepath.Join(dir, unfinishedFile), fmt.Sprintf("%#v\n", cfg)
	if earlier, _ := os.ReadFile(path); string(earlier) == settings || !replacing {
		return string(earlier) == settings, nil
	}
	return false, errors.Join(os.MkdirAll(dir, 0o777), disk.Write(path, []byte(settings)))
}
