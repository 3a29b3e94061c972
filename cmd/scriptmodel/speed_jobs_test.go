//go:build unix

package main_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/experiments"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
	"github.com/scriptmodel/toolkit/scriptmodel/roles/treebank"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
	"github.com/scriptmodel/toolkit/scriptmodel/tasks"
)

// A job is one thing that users do, by the command and by the call of a notebook.
// Both run in the folder of the input, which is scale times its usual size.
type job struct {
	name  string
	input func(g generator, scale int)
	// line has {scale} for the scale.
	line string
	call func(ctx context.Context, scale int) error
}

const (
	usualSteps = 1000
	fitsModel  = "fit/model.scriptmodel"
)

func steps(g generator, scale int) { g.lists("steps.csv", usualSteps*scale, 1, datasets.Coffee) }

func fitting(path string, cfg scriptmodel.Config) func(context.Context, int) error {
	return func(ctx context.Context, _ int) error { return second(scriptmodel.Fit(ctx, corpus.Files(path), cfg)) }
}

func withFit(use func(fit *scriptmodel.Result) error) func(context.Context, int) error {
	return func(context.Context, int) error {
		fit, err := scriptmodel.Load(fitsModel)
		if err != nil {
			return err
		}
		return use(fit)
	}
}

func second[T any](_ T, err error) error { return err }

func jobs() []job {
	label := withFit(func(fit *scriptmodel.Result) error { return second(fit.Label(corpus.Files("new.csv"))) })
	fitted := func(g generator, scale int) { g.fitted(usualSteps * scale) }
	return []job{
		{"inspect", steps, "inspect steps.csv", func(context.Context, int) error { return second(corpus.Files("steps.csv").Load()) }},
		{"lists", steps, "fit steps.csv --gold-column gold --out out", fitting("steps.csv", scriptmodel.Default())},
		{"prose", func(g generator, scale int) { g.stories(50 * scale) }, "fit stories.csv --out out", fitting("stories.csv", scriptmodel.Default())},
		{"chats", func(g generator, scale int) { g.chats(100 * scale) }, "fit chats.jsonl --out out", fitting("chats.jsonl", scriptmodel.Default())},
		{"log", func(g generator, scale int) { g.log(5000*scale, 12) }, "fit log.csv --out out", fitting("log.csv", scriptmodel.Default())},
		{"activities", func(g generator, scale int) { g.log(5000*scale, 12+6*scale) }, "fit log.csv --out out", fitting("log.csv", scriptmodel.Default())},
		{"thesis", steps, "fit steps.csv --preset thesis --iterations 100 --out out", fitting("steps.csv", scriptmodel.Thesis().Until(100))},
		{"piles", func(g generator, scale int) {
			g.lists("pile.csv", 3*usualSteps*scale, 1, datasets.Coffee, datasets.Shower, datasets.Vending)
		}, "fit pile.csv --each --out out", func(ctx context.Context, _ int) error {
			return second(tasks.Fit(ctx, corpus.Input{Paths: []string{"pile.csv"}}, scriptmodel.Default(), tasks.Options{Dir: "out"}))
		}},
		{"label", func(g generator, scale int) {
			g.fitted(usualSteps)
			g.lists("new.csv", usualSteps*scale, 1, datasets.Coffee)
		}, "label fit new.csv --out out", label},
		{"label-longer", func(g generator, scale int) {
			g.fitted(usualSteps)
			g.lists("new.csv", usualSteps*scale, scale, datasets.Coffee)
		}, "label fit new.csv --out out", label},
		{"questions", fitted, "ask fit --paste", withFit(func(fit *scriptmodel.Result) error { fit.Questions(200); return nil })},
		{"answers", func(g generator, scale int) { fitted(g, scale); g.answers() }, "edit fit --corrections answers.csv --out out", withFit(func(fit *scriptmodel.Result) error {
			answers, err := fit.Corrections(corpus.Input{Paths: []string{"answers.csv"}})
			if err != nil {
				return err
			}
			return second(fit.Edit(answers))
		})},
		{"export", fitted, "export fit --out out", withFit(func(fit *scriptmodel.Result) error { return export.Dir(fit, "out") })},
		{"score", func(g generator, scale int) { g.clusters(100 * scale) }, "score clusters.csv --event-column cluster --gold-column gold", func(context.Context, int) error {
			system, err := scriptmodel.ReadResult(corpus.Input{Paths: []string{"clusters.csv"}, GoldColumn: "gold"}, "cluster")
			if err != nil {
				return err
			}
			return system.Metrics().Err
		}},
		{"sweep", func(g generator, scale int) {
			steps(g, scale)
			g.write("grid.toml", func(w io.Writer) {
				fmt.Fprint(w, "seeds = [1, 2]\nsettings.gamma = [0.03, 0.1, 0.3]\nscenarios.mine = { files = ['steps.csv'], gold-column = 'gold' }\n")
			})
		}, "sweep grid.toml --out out", func(ctx context.Context, _ int) error {
			plan, err := sweep.ReadPlan("grid.toml")
			if err != nil {
				return err
			}
			return second(sweep.Run(ctx, plan, sweep.Options{}))
		}},
		// Its data is fixed, so what grows is the number of sweeps.
		{"reproduce", func(generator, int) {}, "reproduce table-8.1 --seeds 1 --iterations {scale}0 --out out", func(ctx context.Context, scale int) error {
			study := experiments.OnExamples()
			study.Seeds, study.Config = 1, study.Config.Until(10*scale)
			return second(study.Run(ctx, "table-8.1"))
		}},
		{"roles", func(g generator, scale int) { g.sentences(5 * scale) }, "roles sentences.conllu --out out", func(ctx context.Context, _ int) error {
			return second(roles.Fit(ctx, treebank.Files("sentences.conllu"), roles.Default()))
		}},
	}
}

// callVariable names a job whose call this process is to make in place of the
// tests, with the scale as its argument. So a call's peak memory is its own.
const callVariable = "SCRIPTMODEL_BENCHMARK_CALL"

func makeCall(name string) error {
	scale, err := strconv.Atoi(os.Args[1])
	for _, j := range jobs() {
		if j.name == name && err == nil {
			return j.call(context.Background(), scale)
		}
	}
	return fmt.Errorf("no job %s at the scale %s", name, os.Args[1])
}
