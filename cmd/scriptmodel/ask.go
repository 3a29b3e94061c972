package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/ask"
)

// paidAnswers, inside --out, keeps what a server has answered.
const paidAnswers = "ask-cache.json"

const maxReplyFile = 4 << 20

type askFlags struct {
	ask.Options
	out, reply string
	paste      bool
}

func newAskCommand() *cobra.Command {
	var f askFlags
	cmd := &cobra.Command{
		Use:   "ask FIT --url URL --model NAME --out DIR",
		Short: "Improve a script with a language model's answers about a few steps",
		Long: `Ask has a language model name the events of the steps that tell most. The script
in FIT learns the rest from them, and is written to DIR as edit writes it.

With --url, the steps go to a server that offers OpenAI's chat completions, with
the key in OPENAI_API_KEY if that is set. No id or other column is sent. Answers
are kept in DIR, so the same command goes on after an interrupt.

For a chat window, print the questions with --paste, and read the model's reply
with --reply. Neither uses the network.`,
		Example: `  scriptmodel ask coffee --url http://localhost:11434/v1 --model llama3.3 --out asked
  scriptmodel ask coffee --paste > questions.txt
  scriptmodel ask coffee --reply reply.txt --out asked`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.URL, "url", "", "send the questions to the server at `URL`")
	flags.StringVar(&f.Model, "model", "", "the model's `NAME`, which the outputs credit")
	flags.StringVar(&f.out, "out", "", "write the results to `DIR`")
	flags.IntVar(&f.Budget, "budget", 200, "ask about at most `N` steps")
	flags.BoolVar(&f.paste, "paste", false, "print the questions, to paste into a chat window")
	flags.StringVar(&f.reply, "reply", "", "learn from the reply that is saved in `FILE`")
	notBoth(cmd, "url", "paste", "the questions go to a server or to a chat window")
	notBoth(cmd, "url", "reply", "the answers come from a server or from a file")
	notBoth(cmd, "paste", "reply", "first print the questions, and then read the reply")
	notBoth(cmd, "paste", "out", "the questions are printed, and > FILE saves them")
	return cmd
}

func (f *askFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) != 1:
		return errors.New("name one folder that fit wrote, or its model")
	case f.URL == "" && f.reply == "" && !f.paste:
		return errors.New("name a server with --url and --model, or use --paste for a chat window; there is no default server")
	case f.Budget < 1:
		return fmt.Errorf("--budget is %d, but must be 1 or more", f.Budget)
	case f.out == "" && !f.paste:
		return errNoOut
	}
	fit, path, err := loadFit(args[0])
	if err != nil {
		return err
	}
	if f.paste {
		questions, err := ask.Prompt(fit, f.Budget)
		if err != nil {
			return err
		}
		return show(cmd, questions)
	}
	folder, err := outdir.Claim(f.out, path, f.reply)
	if err != nil {
		return err
	}
	defer folder.Release()
	f.Cache, f.Progress = folder.Path(paidAnswers), func(line string) { cmd.PrintErrln(printable(line)) }
	asked, err := f.answer(cmd, fit)
	if cmd.Context().Err() != nil {
		return errors.New("interrupted; the answers so far are kept, and the same command goes on from them")
	} else if err != nil {
		return fmt.Errorf("%w; the script was not changed", err)
	}
	return writeEdited(cmd, folder, asked, f.out)
}

func (f *askFlags) answer(cmd *cobra.Command, fit *scriptmodel.Result) (*scriptmodel.Result, error) {
	if f.reply == "" {
		return ask.Run(cmd.Context(), fit, f.Options)
	}
	reply, err := disk.ReadText(f.reply, maxReplyFile)
	if err != nil {
		return nil, err
	}
	if fit, err = ask.Reply(fit, f.Model, reply); err != nil {
		return nil, fmt.Errorf("%s: %w", f.reply, err)
	}
	f.Progress(fit.Edits()[len(fit.Edits())-1].Outcome)
	return fit, nil
}
