package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/table"
)

// Warnings tells, once each, why fits of [Run]'s table failed, what the readers
// and the fits noted, and which settings made no difference.
func Warnings(fits dataframe.DataFrame) (warnings []string) {
	if err := needColumns(fits, []string{"scenario", "seed", "error", "notes"}); err != nil {
		return []string{err.Error()}
	}
	causes := cells(fits.Col("error"))
	for _, rows := range groupRows(fits, "error") {
		if cause := causes[rows[0]]; cause != "" {
			warnings = append(warnings, fmt.Sprintf("%s failed: %s%s", note.Count(len(rows), "fit"), cause, inCommon(fits, rows)))
		}
	}
	warnings = append(warnings, table.Notes(fits, "scenario")...)
	for _, setting := range idle(fits) {
		warnings = append(warnings, fmt.Sprintf("%s made no difference to %s", setting, strings.Join(present(fits, events, labelFree), " or ")))
	}
	return warnings
}

// inCommon says what sets some rows apart from the whole table.
func inCommon(fits dataframe.DataFrame, rows []int) string {
	var shared []string
	for _, name := range append(identity(fits), "seed") {
		if values := slices.Compact(numeric.Pick(cells(fits.Col(name)), rows)); len(values) == 1 && len(groupRows(fits, name)) > 1 {
			shared = append(shared, name+"="+values[0])
		}
	}
	if len(shared) == 0 {
		return ""
	}
	return " (at " + strings.Join(shared, " ") + ")"
}

// idle names the settings whose values all scored exactly alike.
func idle(fits dataframe.DataFrame) []string {
	unused := map[any]bool{}
	for _, score := range present(fits, events, labelFree) {
		for _, row := range Importance(fits, score).Maps() {
			soFar, met := unused[row["setting"]]
			unused[row["setting"]] = (soFar || !met) && row["effect"] == 0.0
		}
	}
	return slices.DeleteFunc(varied(fits), func(setting string) bool { return !unused[setting] })
}

// present returns those of the scores that some fit has.
func present(fits dataframe.DataFrame, scores ...string) []string {
	return slices.DeleteFunc(scores, func(score string) bool {
		return !slices.Contains(fits.Names(), score) || !slices.Contains(fits.Col(score).IsNaN(), false)
	})
}

// Verdict puts [Best] and [Importance] into words, for the F1 of events where
// there are gold labels and for the label-free score.
func Verdict(fits dataframe.DataFrame) string {
	var parts []string
	unused := idle(fits)
	settings := slices.DeleteFunc(varied(fits), func(setting string) bool { return slices.Contains(unused, setting) })
	for _, score := range present(fits, events, labelFree) {
		text := fmt.Sprintf("%s (%s):\n", score, strings.ToLower(overSeeds(fits)))
		for _, row := range Best(fits, score).Maps() {
			text += fmt.Sprintf("  %s: %s\n", row["scenario"], describe(row, settings))
		}
		var effects []string
		for _, row := range Importance(fits, score).Maps() {
			effects = append(effects, fmt.Sprint(row["setting"], " ", withNoise(row["effect"], row["noise"])))
		}
		if len(effects) > 0 {
			text += "  What matters, from most to least: " + strings.Join(effects, ", ") + "\n"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "\n")
}

func describe(row map[string]any, settings []string) string {
	text := withNoise(row["mean"], row["sd"])
	if len(settings) == 0 {
		return text
	}
	text += " at"
	for _, setting := range settings {
		text += fmt.Sprintf(" %s=%v", setting, row[setting])
	}
	switch rivals := row["rivals"].(int); {
	case row["winner"] == true:
		return text + ", the winner"
	case row["margin"] == nil:
		return text + "; no winner, since one seed cannot show the noise"
	case rivals == 0:
		return text + "; no winner, since no other point scored differently"
	default:
		return text + fmt.Sprintf("; no winner, with %s within the noise", note.Count(rivals, "other point"))
	}
}

func withNoise(value, noise any) string {
	if noise == nil {
		return fmt.Sprintf("%.3f", value)
	}
	return fmt.Sprintf("%.3f ± %.3f", value, noise)
}
