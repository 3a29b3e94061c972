package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/encoder"
)

// vectorFlags say where the steps' vectors come from, if they have any.
type vectorFlags struct{ file, encoder string }

func (v *vectorFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&v.encoder, "encoder", "", "add the vectors of the encoder `NAME`: "+encoder.MiniLM+", or a model's folder")
	cmd.Flags().StringVar(&v.file, "vectors", "", "add your own vectors in `FILE` (.npy or CSV), a row for each step of assignments.csv")
	notBoth(cmd, "encoder", "vectors", "a step has one vector")
}

func (v *vectorFlags) given() bool { return *v != vectorFlags{} }

// attach returns source with the vectors that the flags ask for.
func (v *vectorFlags) attach(cmd *cobra.Command, source corpus.Source, workers int) (corpus.Source, error) {
	switch {
	case v.encoder != "":
		bar := newBar(cmd, "steps encoded")
		defer bar.erase()
		steps, err := encoder.Embed(cmd.Context(), source, v.encoder, encoder.Options{Workers: workers, Progress: bar.draw})
		if errors.Is(err, context.Canceled) {
			return nil, errors.New("interrupted while encoding: run the same command to go on")
		}
		return steps, err
	case v.file == "":
		return source, nil
	}
	vectors, err := corpus.ReadVectors(v.file)
	if err != nil {
		return nil, err
	}
	steps, err := scriptmodel.Cut(source)
	if err != nil {
		return nil, err
	}
	if steps, err = scriptmodel.WithVectors(steps, vectors); err != nil {
		return nil, fmt.Errorf("%s: %w", v.file, err)
	}
	return steps, nil
}

// forTasks returns what gives each of many tasks its vectors, or nil.
func (v *vectorFlags) forTasks() (func(context.Context, corpus.Source, int) (*corpus.Corpus, error), error) {
	if v.encoder == "" {
		return nil, nil
	}
	e, err := encoder.Open(v.encoder)
	return func(ctx context.Context, task corpus.Source, cores int) (*corpus.Corpus, error) {
		return e.Embed(ctx, task, encoder.Options{Workers: cores})
	}, err
}

// forLabels gives new write-ups the vectors that a model needs.
func (v vectorFlags) forLabels(cmd *cobra.Command, model *scriptmodel.Result, source corpus.Source) (corpus.Source, error) {
	// Label would find this encoder itself, but with no progress and deaf to an interrupt.
	if !v.given() && model.Encoder() == encoder.MiniLM {
		v.encoder = encoder.MiniLM
	}
	if !v.given() {
		return source, nil
	}
	steps, err := model.Cut(source)
	if err != nil {
		return nil, err
	}
	return v.attach(cmd, steps, 0)
}

// forSweep gives the scenarios their vectors.
func (v *vectorFlags) forSweep(cmd *cobra.Command, scenarios map[string]corpus.Source, workers int) error {
	if v.file != "" && len(scenarios) > 1 {
		return fmt.Errorf("--vectors holds the steps of one scenario, and the grid has %d", len(scenarios))
	}
	if !v.given() {
		return nil
	}
	for name, source := range scenarios {
		steps, err := scriptmodel.Cut(source)
		if err != nil {
			continue // The sweep reports a scenario that cannot be read.
		}
		if scenarios[name], err = v.attach(cmd, steps, workers); err != nil {
			return err
		}
	}
	return nil
}
