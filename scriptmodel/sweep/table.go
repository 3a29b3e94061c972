package sweep

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
)

func tabulate(axes []Axis, trials []*trial) dataframe.DataFrame {
	var columns []table.Column
	rows := make([][]any, len(trials))
	add := func(column table.Column, cell func(*trial) any) {
		columns = append(columns, column)
		for i, t := range trials {
			rows[i] = append(rows[i], cell(t))
		}
	}
	add(table.Text("scenario"), func(t *trial) any { return t.scenario.name })
	for i, axis := range axes {
		add(settingColumn(axis.setting, trials, func(t *trial) string { return axis.shown(t.values[i]) }))
	}
	add(settingColumn("seed", trials, func(t *trial) string { return strconv.FormatUint(t.config.Seed, 10) }))
	addScores := func(names ...string) {
		for _, name := range names {
			add(table.Float(name), func(t *trial) any {
				if score, ok := t.Scores[name]; ok {
					return score
				}
				return nil
			})
		}
	}
	addScores("events", events, "paraphrase_f1", "ordering_f1", "participants_f1", heldOut, "held_out_words", "held_out_unknown")
	add(table.Text("error"), func(t *trial) any {
		if t.err != nil {
			return t.err.Error()
		}
		return ""
	})
	addScores(labelFree)
	add(table.Text("notes"), func(t *trial) any { return strings.Join(slices.Concat(t.scenario.notes, t.Notes), "\n") })
	builder := table.New(columns...)
	for _, row := range rows {
		builder.Add(row...)
	}
	return builder.Frame()
}

// settingColumn returns the narrowest type that holds every value exactly, so
// that numbers sort and plot as numbers, and a function for its cells.
func settingColumn(name string, trials []*trial, value func(*trial) string) (table.Column, func(*trial) any) {
	ints, floats := true, true
	for _, t := range trials {
		_, intErr := strconv.Atoi(value(t))
		_, floatErr := strconv.ParseFloat(value(t), 64)
		ints = ints && intErr == nil
		floats = floats && floatErr == nil && !errors.Is(intErr, strconv.ErrRange)
	}
	switch {
	case ints:
		return table.Int(name), func(t *trial) any { n, _ := strconv.Atoi(value(t)); return n }
	case floats:
		return table.Float(name), func(t *trial) any { x, _ := strconv.ParseFloat(value(t), 64); return x }
	}
	return table.Text(name), func(t *trial) any { return value(t) }
}
