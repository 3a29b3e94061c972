package main

import "github.com/spf13/cobra"

func newInspectCommand() *cobra.Command {
	var input inputFlags
	cmd := &cobra.Command{
		Use:   "inspect FILE...",
		Short: "Say how files are read, without fitting",
		Long: `Inspect reads write-ups as fit would, and prints the counts, the flags that would
repeat the reading, and the first write-up. If that is not what you meant, change a flag.`,
		Example: `  scriptmodel inspect survey.xlsx
  scriptmodel inspect log.csv --esd-column ticket --date-order dmy`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			source, err := input.source(paths)
			if err != nil {
				return err
			}
			c, err := source.Load()
			if err != nil {
				return err
			}
			warn(cmd, c.Notes...)
			return show(cmd, c.Summary())
		},
	}
	input.register(cmd)
	return cmd
}
