package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
)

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
	folder, err := outdir.Claim(f.out, append(paths, f.using)...)
	if err != nil {
		return err
	}
	defer folder.Release()
	return writeLabels(cmd, folder, rolesSet(), f.out, labelled, csvFile{"arguments.csv", labelled.Arguments()}, csvFile{"role-metrics.csv", labelled.Metrics()})
}
