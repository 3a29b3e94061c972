package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	// ModelFile is a folder's model. Until there is a finished one, it is the checkpoint.
	ModelFile = "model.scriptmodel"
	// TasksFile lists the tasks in a folder of many fits.
	TasksFile = ".scriptmodel-tasks"
	// checkpointFile takes the checkpoints of a fit that is to replace a finished one.
	checkpointFile = "checkpoint.scriptmodel"
)

// InFolder is a fit whose checkpoints and results go to one folder.
type InFolder struct {
	Source corpus.Source
	Config scriptmodel.Config
	Dir    string
	// Inputs are the files behind Source.
	Inputs []string
	// Resume goes on from the fit in Dir, if there is one. That fit must agree
	// with Config, except that it keeps its own value of each setting in Unset.
	Resume bool
	Unset  []string
	// Interval is the time between checkpoints, or 0 for none.
	Interval time.Duration
	// Begin is told where the sampling starts, and Progress how it goes on. Either may be nil.
	Begin    func(from, until int)
	Progress func(scriptmodel.Progress)
	// Write writes the result's files.
	Write func(r *scriptmodel.Result, dir string) error
}

// Run fits and writes the result. After an interrupt its error says what was saved.
func (j InFolder) Run(ctx context.Context) (*scriptmodel.Result, error) {
	s, until, earlier, err := j.start()
	if err != nil {
		return nil, err
	}
	j.Source = nil // The sampler has a copy, so a large corpus need not be held twice.
	folder, err := outdir.Claim(j.Dir, j.Inputs...)
	if err != nil {
		return nil, err
	}
	defer folder.Release()
	from := s.Sweeps()
	if j.Begin != nil {
		j.Begin(from, until)
	}
	if earlier != nil && from == until {
		if isFinal(earlier, s, until) && folder.Holds(outdir.Script(), ModelFile) && !disk.Exists(folder.Path(checkpointFile)) {
			return earlier, nil
		}
		result, err := s.Adopt(earlier)
		if err != nil {
			return nil, err
		}
		return j.finish(folder, result)
	}

	unfinished, name := outdir.Set{Name: "checkpoint"}, checkpointFile
	if !disk.Exists(folder.Path(ModelFile)) || folder.Holds(unfinished, ModelFile) {
		name = ModelFile
	}
	err = advance(ctx, s, until, j.Interval, j.Progress, func() error {
		return folder.Supersede(unfinished, func(dir string) error { return s.Save(filepath.Join(dir, name)) })
	})
	switch {
	case err == nil:
		return j.finish(folder, s.Result())
	case !errors.Is(err, ctx.Err()):
		return nil, err
	case s.Sweeps() == from:
		return nil, errors.New("interrupted before the first sweep; nothing was changed")
	}
	return nil, fmt.Errorf("interrupted at sweep %d of %d, and saved in %s: add --resume to go on", s.Sweeps(), until, folder.Path(name))
}

// finish also clears away the checkpoint, which other writers to the folder leave.
func (j InFolder) finish(folder *outdir.Folder, result *scriptmodel.Result) (*scriptmodel.Result, error) {
	result = withEditsOf(folder, result)
	set := outdir.Script()
	set.Marks[checkpointFile] = "scriptmodel model "
	return result, folder.Supersede(set, func(dir string) error { return j.Write(result, dir) })
}

// withEditsOf replays the edits of the model that a result is to replace, unless
// that is of other write-ups altogether. Either way the model goes to a backup.
func withEditsOf(folder *outdir.Folder, result *scriptmodel.Result) *scriptmodel.Result {
	if !disk.Exists(folder.Path(outdir.Script().Guards[ModelFile])) || len(result.Edits()) > 0 {
		return result
	}
	earlier, err := scriptmodel.Load(folder.Path(ModelFile))
	if err != nil || !shareMuch(earlier.Corpus(), result.Corpus()) {
		return result
	}
	if edited, err := result.Edit(earlier.Edits()...); err == nil {
		return edited
	}
	return result
}

// shareMuch reports whether two corpora have more texts in common than two tasks
// would: a quarter of those of the smaller.
func shareMuch(a, b *corpus.Corpus) bool {
	texts := func(c *corpus.Corpus) map[string]bool {
		all := map[string]bool{}
		for _, esd := range c.ESDs {
			for _, step := range esd.Steps {
				all[step.Text] = true
			}
		}
		return all
	}
	first, second, shared := texts(a), texts(b), 0
	for text := range first {
		if second[text] {
			shared++
		}
	}
	return 4*shared >= min(len(first), len(second))
}

// start begins afresh if there is no model, so that a job which may be killed
// before its first checkpoint can always be run with Resume.
func (j InFolder) start() (s *scriptmodel.Sampler, until int, earlier *scriptmodel.Result, err error) {
	var refusal error
	for _, name := range []string{checkpointFile, ModelFile} {
		if !j.Resume {
			break
		}
		path := filepath.Join(j.Dir, name)
		if earlier, err = scriptmodel.Load(path); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			err = fmt.Errorf("%w; without --resume, the fit starts afresh and replaces it", err)
		} else if s, until, err = j.resume(earlier, path); err == nil {
			return s, until, earlier, nil
		}
		refusal = errors.Join(refusal, err)
	}
	if refusal != nil {
		return nil, 0, nil, refusal
	}
	s, err = scriptmodel.NewSampler(j.Source, j.Config)
	return s, j.Config.Iterations, nil, err
}

func (j InFolder) resume(earlier *scriptmodel.Result, path string) (s *scriptmodel.Sampler, until int, err error) {
	cfg := j.Config
	for _, name := range j.Unset {
		if name != "workers" && name != "iterations" && earlier.Config().Chains > 0 {
			cfg, _ = cfg.With(name, earlier.Config().Get(name)) // With reads what Get gives.
		}
	}
	if slices.Contains(j.Unset, "iterations") {
		// Where the model does not say, a longer burn-in than today's must not use up the sweeps that count.
		cfg.Iterations = cmp.Or(earlier.Until(), max(cfg.Iterations+max(0, cfg.BurnIn-j.Config.BurnIn), earlier.Sweeps()))
	}
	if s, err = scriptmodel.NewSampler(j.Source, cfg); err == nil {
		err = s.Resume(earlier)
	}
	switch {
	case err != nil:
		return nil, 0, fmt.Errorf("cannot resume %s: %w; repeat the earlier command, or choose another --out", path, err)
	case s.Sweeps() > cfg.Iterations:
		return nil, 0, fmt.Errorf("cannot resume %s: it has %d sweeps already, and --iterations is %d", path, s.Sweeps(), cfg.Iterations)
	}
	return s, cfg.Iterations, nil
}
