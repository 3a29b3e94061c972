package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// checkSlips catches command lines that parse, but not as they were meant.
func checkSlips(cmd *cobra.Command, args []string) error {
	if out := cmd.Flag("out"); out != nil && strings.HasPrefix(out.Value.String(), "--") {
		return fmt.Errorf("--out is followed by %s: %w", out.Value, errNoOut)
	}
	if shard := cmd.Flag("shard"); shard != nil && shard.Changed && shard.Value.String() == "" { // A job's variable was unset, say.
		return errors.New("--shard is empty: write it as I/N, such as 2/8")
	}
	for _, arg := range args {
		if !cmd.DisableFlagParsing && slices.Contains([]string{"true", "false"}, arg) && !disk.Exists(arg) {
			return fmt.Errorf("there is no file %[1]q: a switch takes its value after an equals sign, as in --no-gmm=%[1]s", arg)
		}
	}
	return nil
}

// notBoth refuses two flags together, and unlike cobra's own check says why.
func notBoth(cmd *cobra.Command, first, second, why string) {
	earlier := cmd.PreRunE
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case cmd.Flags().Changed(first) && cmd.Flags().Changed(second):
			return fmt.Errorf("give --%s or --%s, not both: %s", first, second, why)
		case earlier != nil:
			return earlier(cmd, args)
		}
		return nil
	}
}
