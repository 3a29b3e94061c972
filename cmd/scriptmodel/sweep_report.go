package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
	"github.com/scriptmodel/toolkit/scriptmodel/sweep"
)

// mainScores are the columns that are summarized and drawn.
func mainScores() []string { return []string{"events_f1", "held_out_per_word"} }

// A sweepReport is what the command makes of a sweep's table.
type sweepReport struct {
	fits   dataframe.DataFrame
	random bool
	scores []string // the main scores that some fit has
	varied []string // the settings with several values
	drawn  map[string]*plots.Figure
}

func newSweepReport(plan sweep.Plan, fits dataframe.DataFrame) sweepReport {
	r := sweepReport{fits: fits, random: plan.Samples > 0}
	for _, score := range mainScores() {
		if slices.Contains(fits.Col(score).IsNaN(), false) {
			r.scores = append(r.scores, score)
		}
	}
	for _, axis := range plan.Axes {
		if len(slices.Compact(cells(fits.Col(axis.Setting())))) > 1 {
			r.varied = append(r.varied, axis.Setting())
		}
	}
	r.drawn = r.figures()
	return r
}

// cells is a column as text. Its own Records would round small numbers to 0.
func cells(column series.Series) []string {
	texts := make([]string, column.Len())
	for i := range texts {
		texts[i] = fmt.Sprint(column.Val(i))
	}
	return texts
}

func (r sweepReport) summary(score string) dataframe.DataFrame {
	return sweep.Summary(r.fits, score, append([]string{"scenario"}, r.varied...)...)
}

func (r sweepReport) write(dir string) error {
	var summaries dataframe.DataFrame
	for i, score := range mainScores() {
		summary := r.summary(score)
		named := dataframe.New(series.New(slices.Repeat([]string{score}, summary.Nrow()), series.String, "score")).CBind(summary)
		if i > 0 {
			named = summaries.RBind(named)
		}
		summaries = named
	}
	return errors.Join(
		table.SaveCSV(filepath.Join(dir, "sweep.csv"), r.fits),
		table.SaveCSV(filepath.Join(dir, "summary.csv"), summaries),
		r.draw(dir),
	)
}

// notes name the settings that did nothing, such as those of the other model.
func (r sweepReport) notes() (notes []string) {
	for _, setting := range r.varied {
		matters := func(score string) bool {
			means := sweep.Summary(r.fits, score, setting).Col("mean").Float()
			return len(means) < 2 || slices.Min(means) < slices.Max(means) // With failed fits, one value may be left.
		}
		if !slices.ContainsFunc(r.scores, matters) {
			notes = append(notes, fmt.Sprintf("%s made no difference to %s", setting, strings.Join(r.scores, " or ")))
		}
	}
	return notes
}

// String gives each scenario's best point by each score.
func (r sweepReport) String() string {
	var text strings.Builder
	for _, score := range r.scores {
		fmt.Fprintf(&text, "\nThe best %s, with its standard deviation over seeds:\n", score)
		seen := map[any]bool{}
		for _, row := range r.summary(score).Arrange(dataframe.Sort("scenario"), dataframe.RevSort("mean")).Maps() {
			if !seen[row["scenario"]] {
				seen[row["scenario"]] = true
				fmt.Fprintf(&text, "  %s: %s\n", row["scenario"], r.describe(row))
			}
		}
	}
	return text.String()
}

func (r sweepReport) describe(row map[string]any) string {
	text := fmt.Sprintf("%.3f (one seed)", row["mean"])
	if row["sd"] != nil {
		text = fmt.Sprintf("%.3f ± %.3f", row["mean"], row["sd"])
	}
	if len(r.varied) > 0 {
		text += " at"
	}
	for _, setting := range r.varied {
		text += fmt.Sprintf(" %s=%v", setting, row[setting])
	}
	return text
}
