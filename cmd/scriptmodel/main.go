// Scriptmodel learns the script of an everyday task (its events, their order
// and their participants) from many people's write-ups of it.
//
// Try it on a bundled example:
//
//	scriptmodel fit --example coffee --out coffee
//
// "scriptmodel help" lists the commands, and docs/command.md describes them.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

// exitInterrupted is the status that a shell reports after Ctrl-C.
const exitInterrupted = 130

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks a command to save its work; a second ends it at once.
	context.AfterFunc(ctx, stop)
	cobra.EnableCommandSorting = false // The help starts with fit.
	err := newRootCommand().ExecuteContext(ctx)
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "scriptmodel:", printable(err.Error()))
	if ctx.Err() != nil {
		os.Exit(exitInterrupted)
	}
	os.Exit(1)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "scriptmodel",
		Short: "Learn the script of an everyday task from people's write-ups",
		Long: `Scriptmodel learns the script of an everyday task (its events, their order and
their participants) from many people's write-ups of it. A write-up, or ESD
(event-sequence description), is a list of short steps.`,
		Example: `  scriptmodel fit --example coffee --out coffee
  scriptmodel fit survey.csv --out results`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPostRun: reindex,
		PersistentPreRunE: checkSlips,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see \"%s --help\")", err, cmd.CommandPath())
	})
	root.AddCommand(
		newFitCommand(),
		newInspectCommand(),
		newEditCommand(),
		newAskCommand(),
		newExportCommand(),
		newLabelCommand(),
		newRolesCommand(),
		newSweepCommand(),
		newScoreCommand(),
		newReproduceCommand(),
		newDownloadCommand(),
		newClearCacheCommand(),
	)
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false
		for _, folder := range []string{"out", "data"} {
			_ = cmd.MarkFlagDirname(folder) // It fails for a command without the flag.
		}
	}
	return root
}

// version is the tag or commit that the go command stamped on this build.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return fmt.Sprintf("%s, built with %s", info.Main.Version, info.GoVersion)
}

// errNoOut is clearer than cobra's message for a required flag.
var errNoOut = errors.New("name a folder for the results with --out DIR")

var errUnchanged = errors.New("interrupted; nothing was changed")
