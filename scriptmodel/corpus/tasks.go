package corpus

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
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
	var set taskSet
	pooled := map[string]string{}
	for _, path := range in.Paths {
		inside := slices.DeleteFunc(slices.Clone(files), func(f listed) bool { return f.folder != path || f.subfolder != "" })
		if in.holdWriteUps(inside) {
			pooled[path] = folderName(path)
		}
	}
	for _, f := range files {
		f.subfolder = cmp.Or(f.subfolder, pooled[f.folder])
		in.sortInto(&set, f)
	}
	names := make([]string, len(set.all))
	for i, pile := range set.all {
		names[i] = pile.name
	}
	if in.Scenario != "" {
		name, err := chooseScenario(names, in.Scenario)
		if err != nil {
			return nil, err
		}
		set.all = []*pile{set.pile(name)}
	}
	sortByName(set.all, func(p *pile) string { return textKey(p.name) })
	tasks := make([]Task, len(set.all))
	for i, pile := range set.all {
		if tasks[i] = (Task{Name: pile.name, Named: pile.named || in.Scenario != "", err: pile.err}); pile.err == nil {
			tasks[i].corpus, tasks[i].err = in.assemblePile(pile)
		}
	}
	return tasks, nil
}

// A pile is the files, or shares of files, of one task.
type pile struct {
	name  string
	named bool
	files []listed
	parts []*part
	err   error
}

func (p *pile) add(file listed, share *part, err error) {
	p.files, p.parts, p.err = append(p.files, file), append(p.parts, share), cmp.Or(p.err, err)
}

type taskSet struct {
	all    []*pile
	byName map[string]*pile
}

func (s *taskSet) pile(name string) *pile {
	if s.byName == nil {
		s.byName = map[string]*pile{}
	}
	if s.byName[textKey(name)] == nil {
		s.all = append(s.all, &pile{name: name})
		s.byName[textKey(name)] = s.all[len(s.all)-1]
	}
	return s.byName[textKey(name)]
}

// sortInto reads a file, and puts what it holds on its tasks' piles.
func (in Input) sortInto(set *taskSet, f listed) {
	scenario, _ := published.DeScriptScenario(f.path)
	p, err := in.readPath(f.path, f.subfolder != "", new(int64(limit.Bytes)))
	if err == nil && len(scenarios([]*part{p})) > 0 {
		divided := p.byScenario()
		for _, name := range scenarios([]*part{p}) {
			set.pile(name).named = true
			set.pile(name).add(f, divided[textKey(name)], nil)
		}
		return
	}
	pile := set.pile(cmp.Or(scenario, f.subfolder, decode.Stem(f.path)))
	pile.named = pile.named || scenario != ""
	pile.add(f, p, err)
}

// holdWriteUps reports whether most of the files hold one write-up each, and not a task.
func (in Input) holdWriteUps(files []listed) bool {
	// A few files show that, and spare reading all of them twice.
	const few = 9
	return len(files) > 1 && lines.Most(files[:min(few, len(files))], func(f listed) bool {
		p, err := in.readPath(f.path, true, new(int64(limit.Bytes)))
		return err == nil && len(p.WriteUps) == 1 && (p.Table.Kind(0) != grid.Paragraph || !strings.Contains(p.Text.Cell(0), "\n\n"))
	})
}

func folderName(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return filepath.Base(path)
}

func (in Input) assemblePile(pile *pile) (*Corpus, error) {
	c, err := in.assemble(pile.name, pile.parts)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, p := range pile.parts {
		paths = append(paths, p.path)
	}
	c.describe(slices.Compact(paths))
	c.Notes = append(skippedBeside(pile.files), c.Notes...)
	return c, nil
}
