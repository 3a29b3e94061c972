package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/fetch"
)

// A release is a corpus that may be downloaded but not bundled.
type release interface {
	Terms() string
	Download(ctx context.Context) error
}

func newDownloadCommand() *cobra.Command {
	var data, url string
	cmd := &cobra.Command{
		Use:   "download descript",
		Short: "Download a real corpus",
		Long: `Download prints a corpus's terms of use and fetches the files that are missing
or damaged. Each is kept only if its checksum matches. No other command uses
the network.`,
		Example:   `  scriptmodel download descript`,
		ValidArgs: []string{"descript"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := fetch.DataDir(data)
			if err != nil {
				return err
			}
			var corpus release = datasets.DeScript{Dir: dir, URL: url}
			cmd.PrintErrln(corpus.Terms())
			if err := corpus.Download(cmd.Context()); err != nil {
				return err
			}
			return show(cmd, fmt.Sprintf("Saved %s in %s", args[0], dir))
		},
	}
	cmd.Flags().StringVar(&data, "data", "", "save in `DIR` (default: SCRIPTMODEL_DATA, or else the user's cache)")
	cmd.Flags().StringVar(&url, "url", "", "fetch from the mirror at `URL`")
	return cmd
}
