package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

func curveName(score, x string) string   { return fmt.Sprintf("curve-%s-%s.svg", score, x) }
func heatName(score, x, y string) string { return fmt.Sprintf("heat-%s-%s-%s.svg", score, x, y) }

// figures returns, by file name, a curve for each varied setting and a heat
// map for each two. A random search would leave nearly all of a map empty.
func (r sweepReport) figures() map[string]*plots.Figure {
	figures := map[string]*plots.Figure{}
	for _, score := range r.scores {
		for i, x := range r.varied {
			figures[curveName(score, x)] = r.curve(score, x)
			for _, y := range r.varied[i+1:] {
				if !r.random {
					figures[heatName(score, x, y)] = r.heatMap(score, x, y)
				}
			}
		}
	}
	return figures
}

func (r sweepReport) curve(score, x string) *plots.Figure {
	options := []plots.Option{plots.By("scenario")}
	if r.random && len(r.varied) > 1 {
		options = append(options, plots.Unjoined())
	}
	// Text reads as NaN here, and so keeps an even axis.
	const wideRange = 20
	if values := r.fits.Col(x).Float(); slices.Min(values) > 0 && slices.Max(values) >= wideRange*slices.Min(values) {
		options = append(options, plots.LogX())
	}
	figure := plots.Curves(sweep.BySeed(r.fits, score, "scenario", x), x, score, options...)
	figure.Title, figure.Subtitle = score+" by "+x, r.subtitle(nil, x)
	return figure
}

func (r sweepReport) heatMap(score, x, y string) *plots.Figure {
	figure := plots.HeatMap(sweep.BySeed(r.fits, score, x, y), x, y, score)
	figure.Title, figure.Subtitle = fmt.Sprintf("%s by %s and %s", score, x, y), r.subtitle([]string{"scenarios"}, x, y)
	return figure
}

// subtitle says what a figure of the shown settings averages over.
func (r sweepReport) subtitle(averaged []string, shown ...string) string {
	for _, setting := range r.varied {
		if !slices.Contains(shown, setting) {
			averaged = append(averaged, setting)
		}
	}
	const spread = "Mean ± standard deviation over seeds"
	switch {
	case len(averaged) == 0:
		return spread
	case r.random:
		return spread + "; the points also differ in " + strings.Join(averaged, ", ")
	}
	return spread + ", of the average over " + strings.Join(averaged, ", ")
}

func (r sweepReport) draw(dir string) error {
	var group errgroup.Group
	for name, figure := range r.drawn {
		group.Go(func() error { return figure.Save(filepath.Join(dir, name)) })
	}
	return group.Wait()
}

// sweepSet includes what a sweep of other settings drew.
func sweepSet() outdir.Set {
	const figure = `<svg xmlns="http://www.w3.org/2000/svg" width=`
	set := outdir.Set{Name: "sweep", Marks: map[string]string{}}
	for _, score := range mainScores() {
		set.Marks[curveName(score, "*")], set.Marks[heatName(score, "*", "*")] = figure, figure
	}
	return set
}
