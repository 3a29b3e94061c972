package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
)

func newExportCommand() *cobra.Command {
	var options export.Options
	var out string
	cmd := &cobra.Command{
		Use:   "export FIT",
		Short: "Write the files of a fit again, with other detail or the bulky ones too",
		Long: `Export writes all that fit does from the model in FIT, a results folder or its
model. It fits nothing. The files go to the model's folder, unless --out names another.`,
		Example: `  scriptmodel export coffee --detail 2
  scriptmodel export large-log --all-files`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one folder that fit wrote, or its model")
			}
			fit, path, err := loadFit(args[0])
			if err != nil {
				return err
			}
			out = cmp.Or(out, filepath.Dir(path))
			if err := options.Dir(fit, out); err != nil {
				return err
			}
			return show(cmd, fmt.Sprintf("%sResults are in %s; start with report.html.", omittedFiles(fit, out), out))
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "write the results to `DIR`")
	registerExport(cmd, &options)
	return cmd
}

func registerExport(cmd *cobra.Command, options *export.Options) {
	cmd.Flags().IntVar(&options.Detail, "detail", 0, "draw the graph at `LEVEL` 1 (the main path) to 5 (nearly all); 0 draws as much as can be read")
	cmd.Flags().BoolVar(&options.All, "all-files", false, "past 100,000 steps too, write bulky files such as steps.xes")
}

// omittedFiles is a line about the bulky files that a folder lacks, or nothing.
func omittedFiles(result *scriptmodel.Result, out string) string {
	names := slices.DeleteFunc(export.Options{}.Omitted(result), func(name string) bool { return disk.Exists(filepath.Join(out, name)) })
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("Not written, for their size: %s. To get them, run \"scriptmodel export --all-files\" on the folder.\n", strings.Join(names, ", "))
}
