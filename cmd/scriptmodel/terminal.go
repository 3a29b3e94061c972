package main

import (
	"fmt"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// A bar shows on standard error how many units are done. It draws nothing
// unless that is a terminal, so logs stay clean.
type bar struct{ *progressbar.ProgressBar }

func newBar(cmd *cobra.Command, units string) bar {
	stderr, ok := cmd.ErrOrStderr().(*os.File)
	return bar{progressbar.NewOptions(1,
		progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionSetVisibility(ok && term.IsTerminal(int(stderr.Fd()))),
		progressbar.OptionSetDescription(units),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

func (b bar) draw(done, total int) {
	b.ChangeMax(max(total, 1))
	_ = b.Set(done)
}

func (b bar) erase() { _ = b.Clear() }

// warn prints each note on standard error.
func warn(cmd *cobra.Command, notes ...string) {
	for _, note := range notes {
		cmd.PrintErrln("warning:", printable(note))
	}
}

// show prints a command's result on standard output.
func show(cmd *cobra.Command, result string) error {
	_, err := fmt.Fprintln(cmd.OutOrStdout(), printable(strings.TrimRight(result, "\n")))
	return err
}

// printable keeps control characters in users' text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
