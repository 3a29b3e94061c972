package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/go-gota/gota/dataframe"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

const (
	// rolesFile is not modelFile, so that a script and its roles can share a folder.
	rolesFile = "roles.scriptmodel"
	// pairsWritten is how many of the graph's top pairs go to pairs.csv.
	pairsWritten = 100
)

type rolesFlags struct {
	out, using, encoding string
	example, predicted   bool
	settings             rolesSettings
}

func newRolesCommand() *cobra.Command {
	var f rolesFlags
	cmd := &cobra.Command{
		Use:   "roles FILE... --out DIR",
		Short: "Induce semantic roles from parsed sentences",
		Long: `Roles groups each verb's arguments into semantic roles, without labels. The
files hold parsed sentences, as CoNLL-U, CoNLL-2008 or CoNLL-2009. Where they
have role columns, these say which tokens are arguments, and the labels are used
for scoring only. docs/roles.md shows how to parse plain text.

It prints the commonest verbs' roles, and writes its tables and the model to DIR.`,
		Example: `  scriptmodel roles --example --out roles
  scriptmodel roles train.conllu --model factored --out roles
  scriptmodel roles new.conllu --using roles/roles.scriptmodel --out new`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the results to `DIR`")
	flags.BoolVar(&f.example, "example", false, "use the bundled model-written sentences in place of files")
	flags.BoolVar(&f.predicted, "predicted-syntax", false, "read the predicted columns of CoNLL-2009 files")
	flags.StringVar(&f.encoding, "encoding", "", encodingUsage)
	flags.StringVar(&f.using, "using", "", "label the sentences with the model in `FILE`, and fit nothing")
	f.settings.register(cmd)
	return cmd
}

func (f *rolesFlags) run(cmd *cobra.Command, paths []string) error {
	source, err := f.source(paths)
	if err != nil {
		return err
	}
	cfg, err := f.settings.config()
	if err != nil {
		return err
	}
	if f.out == "" {
		return errNoOut
	}
	if f.using != "" {
		return f.label(cmd, source, paths)
	}
	search, err := roles.NewSearch(source, cfg)
	if err != nil {
		return err
	}
	folder, err := outdir.Claim(f.out, paths...)
	if err != nil {
		return err
	}
	defer folder.Release()
	bar := newBar(cmd, "rounds")
	err = search.Run(cmd.Context(), func(p roles.Progress) { bar.draw(p.Round, p.Until) })
	if bar.erase(); err != nil {
		return errUnchanged
	}
	result := search.Result()
	warn(cmd, result.Notes()...)
	if err := folder.Supersede(rolesSet(), func(dir string) error { return writeRoles(dir, result) }); err != nil {
		return err
	}
	return show(cmd, fmt.Sprintf("%s\nResults are in %s; start with roles.csv.", result, f.out))
}

// label gives the sentences the roles of the model that --using names.
func (f *rolesFlags) label(cmd *cobra.Command, source treebank.Source, paths []string) error {
	if given := f.settings.given(); len(given) > 0 {
		return fmt.Errorf("--%s has no effect with --using: the model keeps the settings of its fit", given[0].Name)
	}
	if disk.Exists(filepath.Join(f.out, rolesFile)) {
		return fmt.Errorf("%s holds a fit, whose arguments.csv would be replaced: choose another --out", f.out)
	}
	model, err := roles.Load(modelPath(f.using, rolesFile))
	if err != nil {
		return err
	}
	labelled, err := model.Label(source)
	if err != nil {
		return err
	}
	if cmd.Context().Err() != nil {
		return errUnchanged
	}
	warn(cmd, labelled.Notes()...)
	err = outdir.Write(f.out, rolesSet(), func(dir string) error {
		return errors.Join(table.SaveCSV(filepath.Join(dir, "arguments.csv"), labelled.Arguments()), table.SaveCSV(filepath.Join(dir, "role-metrics.csv"), labelled.Metrics()))
	}, append(paths, f.using)...)
	if err != nil {
		return err
	}
	return show(cmd, fmt.Sprintf("%s\nResults are in %s; start with arguments.csv.", labelled, f.out))
}

func (f *rolesFlags) source(paths []string) (treebank.Source, error) {
	switch {
	case f.example && len(paths) > 0:
		return nil, fmt.Errorf("--example takes the place of files, and needs no name here: %q was taken for a file", paths[0])
	case f.example && f.predicted:
		return nil, errors.New("--predicted-syntax is for CoNLL-2009 files, not for --example")
	case f.example:
		return datasets.Alternations, nil
	case len(paths) == 0:
		return nil, errors.New("name a file of parsed sentences, or try --example")
	}
	return treebank.Input{Paths: paths, PredictedSyntax: f.predicted, Encoding: f.encoding}, nil
}

func rolesSet() outdir.Set { return outdir.Set{Name: "roles"} }

func writeRoles(dir string, result *roles.Result) error {
	var group errgroup.Group
	group.Go(func() error { return result.Save(filepath.Join(dir, rolesFile)) })
	for name, frame := range map[string]func() dataframe.DataFrame{
		"arguments.csv":    result.Arguments,
		"roles.csv":        func() dataframe.DataFrame { return result.Roles() },
		"pairs.csv":        func() dataframe.DataFrame { return result.Pairs(pairsWritten) },
		"role-metrics.csv": result.Metrics,
		"verb-metrics.csv": result.VerbMetrics,
		"margins.csv":      result.Margins,
	} {
		group.Go(func() error { return table.SaveCSV(filepath.Join(dir, name), frame()) })
	}
	return group.Wait()
}
