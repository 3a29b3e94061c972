package corpus

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A Task is one of the tasks in an Input, and a Source of its write-ups.
type Task struct {
	// Name is that of its scenario, file or folder.
	Name string
	// Named is set if the input itself names it as a scenario.
	Named bool

	corpus *Corpus
	err    error
}

// Load returns the task's corpus, or what is wrong with its files or rows.
func (t Task) Load() (*Corpus, error) {
	if t.err != nil {
		return nil, t.err
	}
	return t.corpus.Clone(), nil
}

// Tasks reads the input as many tasks, sorted by name. Each scenario that a file
// names is a task. Otherwise each file is one, and each subfolder, and so is a
// folder whose files hold a write-up each. DeScript's files go by their names,
// whichever folders they are in. A task that cannot be read fails in its own Load.
func (in Input) Tasks() ([]Task, error) {
	if err := in.check(); err != nil {
		return nil, err
	}
	files, err := listFiles(in.Paths, true)
	if err != nil {
		return nil, err
	}
	pooled, piles := map[string]string{}, map[string]*pile{}
	for _, path := range in.Paths {
		if in.holdWriteUps(grid.Where(files, func(f listed) bool { return f.folder == path && f.subfolder == "" })) {
			pooled[path] = folderName(path)
		}
	}
	for _, f := range files {
		add := func(name string, named bool, p *part, err error) {
			task := cmp.Or(piles[grid.TextKey(name)], &pile{Task: Task{Name: name}})
			task.Named, task.err = task.Named || named || in.Scenario != "", cmp.Or(task.err, err)
			task.files, task.parts, piles[grid.TextKey(name)] = append(task.files, f), append(task.parts, p), task
		}
		folder := cmp.Or(f.subfolder, pooled[f.folder])
		p, err := in.readPath(f.path, folder != "", new(int64(grid.MaxBytes)))
		if scenario, _ := published.DeScriptScenario(f.path); err != nil || len(scenarios(p)) == 0 {
			add(cmp.Or(scenario, folder, decode.Stem(f.path)), scenario != "", p, err)
			continue
		}
		divided := p.byScenario()
		for _, name := range scenarios(p) {
			add(name, true, divided[grid.TextKey(name)], nil)
		}
	}
	return in.assembleEach(piles)
}

// A pile is the files, or shares of files, of one task.
type pile struct {
	Task
	files []listed
	parts []*part
}

func (in Input) assembleEach(piles map[string]*pile) (tasks []Task, err error) {
	var names []string
	for _, pile := range piles {
		names = append(names, pile.Name)
	}
	if sortByName(names, grid.TextKey); in.Scenario != "" && len(names) > 0 {
		if names[0], err = chooseScenario(names, in.Scenario); err != nil {
			return nil, err
		}
		names = names[:1]
	}
	for _, name := range names {
		pile := piles[grid.TextKey(name)]
		if pile.err == nil {
			pile.corpus, pile.err = in.assemble(name, pile.parts)
		}
		if pile.err == nil {
			var paths []string
			for _, p := range pile.parts {
				paths = append(paths, p.path)
			}
			pile.corpus.describe(slices.Compact(paths), pile.files)
		}
		tasks = append(tasks, pile.Task)
	}
	return tasks, nil
}

// holdWriteUps reports whether most of the files hold one write-up each, and not a task.
func (in Input) holdWriteUps(files []listed) bool {
	// A few files show that, and spare reading all of them twice.
	const few = 9
	return len(files) > 1 && grid.Most(files[:min(few, len(files))], func(f listed) bool {
		p, err := in.readPath(f.path, true, new(int64(grid.MaxBytes)))
		return err == nil && len(p.WriteUps) == 1 && (p.Table.Kind(0) != grid.Paragraph || !strings.Contains(p.Text.Cell(0), "\n\n"))
	})
}

func folderName(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return filepath.Base(path)
}
