package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/latex"
	"github.com/scriptmodel/toolkit/internal/note"
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/export"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

// eventFlags say where a file has another system's events.
type eventFlags struct {
	column  string
	noEvent []string
}

func (f *eventFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.column, "event-column", "", "the column `NAME` holds the system's cluster of each step")
	cmd.Flags().StringArrayVar(&f.noEvent, "no-event", nil, "the cluster `ID` means no event, as an empty cell does; may be repeated")
}

// noEventOf shares the ids of --no-event between two systems' columns. COLUMN=ID
// is for one of them. A bare mark such as -1 is for both, but a bare number may be
// a real cluster in either, so it is refused unless it is the 0 of a fit's own column.
func noEventOf(ids []string, columns ...string) (map[string][]string, error) {
	const ofAFit = "event"
	of := map[string][]string{}
	for _, id := range ids {
		column, own, named := strings.Cut(id, "=")
		number, err := strconv.ParseFloat(id, 64)
		switch {
		case named && slices.Contains(columns, column):
			of[column] = append(of[column], own)
		case len(columns) == 1 || err != nil || !(number >= 0):
			for _, column := range columns {
				of[column] = append(of[column], id)
			}
		case number == 0 && slices.Contains(columns, ofAFit):
			of[ofAFit] = append(of[ofAFit], id)
		default:
			return nil, fmt.Errorf("%s may be a real cluster in one of the two columns: write --no-event %s=%[1]s, --no-event %[3]s=%[1]s or both", id, columns[0], columns[1])
		}
	}
	return of, nil
}

// labelsInColumn is the most gold labels that a picture in a paper's column can name.
const labelsInColumn = 30

type scoreFlags struct {
	input        inputFlags
	events       eventFlags
	against, out string
}

func newScoreCommand() *cobra.Command {
	var f scoreFlags
	cmd := &cobra.Command{
		Use:   "score FILE --event-column NAME --gold-column NAME",
		Short: "Score any system's events against gold labels",
		Long: `Score reads a table with a row for each step: its write-up, its text, the cluster
that some system gave it, and its gold label. It prints F1 for the events
(B-cubed) and for their order, each with a 95% interval over write-ups.

Every id is a cluster, and its value means nothing: the clusters are put in the
order that the write-ups have them. Steps without a gold label are not scored.
With --against, write --no-event COLUMN=ID for an id of one system alone.`,
		Example: `  scriptmodel score kmeans.csv --event-column cluster --gold-column gold
  scriptmodel score results/assignments.csv --event-column event --no-event 0 --gold-column gold
  scriptmodel score both.csv --event-column mine --against theirs --gold-column gold --out errors`,
		RunE: f.run,
	}
	f.events.register(cmd)
	cmd.Flags().StringVar(&f.against, "against", "", "test the difference from the system in the column `NAME`")
	cmd.Flags().StringVar(&f.out, "out", "", "write the scores and the error analysis to `DIR`")
	f.input.register(cmd)
	for _, name := range []string{"example", "seed-column", "split", "layout"} {
		cobra.CheckErr(cmd.Flags().MarkHidden(name)) // They have no part in scoring a table.
	}
	return cmd
}

func (f *scoreFlags) run(cmd *cobra.Command, paths []string) error {
	in := f.input.files
	switch in.Paths = paths; {
	case len(paths) == 0:
		return errors.New("name the table to score")
	case f.events.column == "":
		return errors.New("name the column of the system's clusters with --event-column NAME")
	case in.GoldColumn == "":
		return errors.New("name the column of the true events with --gold-column NAME")
	}
	noEvent, err := noEventOf(f.events.noEvent, slices.DeleteFunc([]string{f.events.column, f.against}, func(name string) bool { return name == "" })...)
	if err != nil {
		return err
	}
	r, err := scriptmodel.ReadResult(in, f.events.column, noEvent[f.events.column]...)
	if err != nil {
		return err
	}
	warn(cmd, r.Notes()...)
	scores := r.Metrics()
	if scores.Nrow() == 0 {
		return fmt.Errorf("%s: the gold column %q has no label to score by", paths[0], in.GoldColumn)
	}
	tables := map[string]dataframe.DataFrame{"scores": scores, "gold-scores": r.GoldScores(), "confusion": r.Confusion(), "mistakes": r.Mistakes()}
	summary := scoreLines(scores, "f1", "%.3f") + scoredSteps(r)
	if f.against != "" {
		other, err := scriptmodel.ReadResult(in, f.against, noEvent[f.against]...)
		if err != nil {
			return err
		}
		for _, note := range other.Notes() {
			if !slices.Contains(r.Notes(), note) {
				warn(cmd, f.against+": "+note)
			}
		}
		if tables["comparison"], err = scriptmodel.Compare(r, other); err != nil {
			return err
		}
		summary += fmt.Sprintf("\nIts lead over %q, for these two labellings and not for other seeds:\n%s", f.against, scoreLines(tables["comparison"], "difference", "%+.3f"))
	}
	if f.out != "" {
		if err := outdir.Write(f.out, outdir.Scores(), func(dir string) error { return f.write(cmd, r, tables, dir) }, paths...); err != nil {
			return err
		}
		summary += "\nThe tables and the picture of the errors are in " + f.out + "."
	}
	return show(cmd, summary)
}

// scoreLines prints a column of the scores or of their comparison, for the two main tasks.
func scoreLines(df dataframe.DataFrame, column, format string) (lines string) {
	for _, row := range df.Maps() {
		name := map[any]string{"events": "events", "ordering": "order"}[row["task"]]
		if name == "" {
			continue
		}
		interval := "(too few write-ups for an interval)"
		if low := row[column+"_low"]; low != nil {
			interval = fmt.Sprintf("(%.3f to %.3f)", low, row[column+"_high"])
		}
		lines += fmt.Sprintf("%-6s "+format+"  %s", name, row[column], interval)
		if row["p"] != nil {
			lines += fmt.Sprintf("  p = %.2g", row["p"])
		} else if row["precision"] != nil {
			lines += fmt.Sprintf("  precision %.3f  recall %.3f", row["precision"], row["recall"])
		}
		lines += "\n"
	}
	return lines
}

func scoredSteps(r *scriptmodel.Result) string {
	c, labels := r.Corpus(), r.GoldScores()
	return fmt.Sprintf("These are F1 scores with 95%% intervals, for %s against %s, on %.0f of the %s in %s.\n",
		note.Count(r.Events().Nrow(), "cluster"), note.Count(labels.Nrow(), "gold label"),
		labels.Col("steps").Sum(), note.Count(c.NumSteps(), "step"), note.Count(len(c.ESDs), "write-up"))
}

func (f *scoreFlags) write(cmd *cobra.Command, r *scriptmodel.Result, tables map[string]dataframe.DataFrame, dir string) (err error) {
	for name, rows := range tables {
		inPaper := rows
		switch name {
		case "comparison":
			inPaper = rows.Rename(f.events.column+" F1", "first_f1").Rename(f.against+" F1", "second_f1")
		case "mistakes":
			inPaper = commonestMistakes(rows)
		}
		err = cmp.Or(err, export.CSV(rows, filepath.Join(dir, name+".csv")), export.LaTeX(inPaper, filepath.Join(dir, name+".tex")))
	}
	picture := plots.Gold(r)
	if picture.Err() != nil {
		warn(cmd, "there is no picture: "+picture.Err().Error())
		return err
	}
	inPaper := *picture
	inPaper.Title, inPaper.Subtitle, inPaper.Width = "", "", latex.ColumnWidth
	if tables["gold-scores"].Nrow() > labelsInColumn {
		inPaper.Width = latex.PageWidth
	}
	return cmp.Or(err, picture.Save(filepath.Join(dir, "confusion.svg")), inPaper.Save(filepath.Join(dir, "confusion.pdf")))
}

// commonestMistakes stands in a paper for the list of every step, whose ids may be private.
func commonestMistakes(mistakes dataframe.DataFrame) dataframe.DataFrame {
	const onOnePage = 15
	gold, fault, with, text := mistakes.Col("gold").Records(), mistakes.Col("fault").Records(), mistakes.Col("confused_with").Records(), mistakes.Col("text").Records()
	kinds := make([][3]string, len(gold))
	for i := range kinds {
		kinds[i] = [3]string{gold[i], fault[i], with[i]}
	}
	groups := numeric.Groups(kinds)
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
	rows := table.New(table.Text("gold"), table.Text("fault"), table.Text("confused_with"), table.Int("steps"), table.Text("example"))
	for _, steps := range groups[:min(len(groups), onOnePage)] {
		i := steps[0]
		rows.Add(gold[i], fault[i], with[i], len(steps), text[i])
	}
	return rows.Frame()
}
