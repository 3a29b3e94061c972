package sweep

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
)

func tabulate(axes []Axis, trials []*trial) dataframe.DataFrame {
	score := func(name string) table.Cells {
		return table.Floats(name, func(row int) float64 {
			if score, ok := trials[row].Scores[name]; ok {
				return score
			}
			return math.NaN()
		})
	}
	columns := []table.Cells{table.Texts("scenario", func(row int) string { return trials[row].scenario.name })}
	for i, axis := range axes {
		columns = append(columns, settingColumn(axis.setting, len(trials), func(row int) string { return axis.shown(trials[row].values[i]) }))
	}
	return table.Lazy{Rows: len(trials), Columns: append(columns,
		settingColumn("seed", len(trials), func(row int) string { return strconv.FormatUint(trials[row].config.Seed, 10) }),
		score("events"), score(events), score("paraphrase_f1"), score("ordering_f1"), score("participants_f1"),
		score(heldOut), score("held_out_words"), score("held_out_unknown"),
		table.Texts("error", func(row int) string { return trials[row].failure }), score(labelFree),
		table.Texts("notes", func(row int) string {
			return strings.Join(slices.Concat(trials[row].scenario.notes, trials[row].Notes), "\n")
		}),
	)}.Frame()
}

// settingColumn has the narrowest type that holds every value exactly, so that
// numbers sort and plot as numbers.
func settingColumn(name string, rows int, value func(row int) string) table.Cells {
	ints, floats := true, true
	for row := range rows {
		_, intErr := strconv.Atoi(value(row))
		_, floatErr := strconv.ParseFloat(value(row), 64)
		ints, floats = ints && intErr == nil, floats && floatErr == nil && !errors.Is(intErr, strconv.ErrRange)
	}
	switch {
	case ints:
		return table.Integers(name, func(row int) int { n, _ := strconv.Atoi(value(row)); return n })
	case floats:
		return table.Floats(name, func(row int) float64 { x, _ := strconv.ParseFloat(value(row), 64); return x })
	}
	return table.Texts(name, value)
}
