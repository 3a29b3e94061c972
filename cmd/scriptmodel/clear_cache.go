package main

import (
	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/scriptmodel/encoder"
)

func newClearCacheCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "clear-cache",
		Short: "Delete the vectors that --encoder has kept",
		Long: `Clear-cache deletes the vectors that --encoder keeps in your cache. A text can
be guessed from its vector, so run it when you must erase a study's data.
Downloads, results and the fits that notebooks have stored are left alone.`,
		Example: `  scriptmodel clear-cache`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := encoder.ClearCache()
			if err != nil {
				return err
			}
			return show(cmd, "No vectors are left in "+dir)
		},
	}
}
