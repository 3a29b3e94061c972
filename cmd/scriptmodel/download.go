package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
		Use:   "download descript|propbank|encoder",
		Short: "Download a real corpus, or the sentence encoder",
		Long: `Download prints the terms of use and fetches the files that are missing or
damaged. Each is kept only if it passes its check. No other command uses
the network. DeScript is for scripts, and Universal PropBank for roles. The
encoder is all-MiniLM-L6-v2, from Hugging Face or the mirror in HF_ENDPOINT.`,
		Example:   `  scriptmodel download descript`,
		ValidArgs: []string{"descript", "propbank", "encoder"},
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || !slices.Contains(cmd.ValidArgs, args[0]) {
				return fmt.Errorf("name one thing to download: %s", strings.Join(cmd.ValidArgs, " or "))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "encoder" {
				return downloadEncoder(cmd, data, url)
			}
			dir, err := fetch.DataDir(data)
			if err != nil {
				return err
			}
			corpus := map[string]release{
				"descript": datasets.DeScript{Dir: dir, URL: url},
				"propbank": datasets.PropBank{Dir: dir, URL: url},
			}[args[0]]
			cmd.PrintErrln(corpus.Terms())
			if err := corpus.Download(cmd.Context()); err != nil {
				return err
			}
			return show(cmd, fmt.Sprintf("Saved %s in %s", args[0], dir))
		},
	}
	cmd.Flags().StringVar(&data, "data", "", "save in `DIR` (default: SCRIPTMODEL_DATA, or for the encoder SCRIPTMODEL_MODELS, or else the user's cache)")
	cmd.Flags().StringVar(&url, "url", "", "fetch from the mirror at `URL`")
	return cmd
}
