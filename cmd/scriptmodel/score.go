package main

import (
	"errors"
	"fmt"
	"math"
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
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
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
	f.input.register(cmd)
	f.events.register(cmd)
	cmd.Flags().StringVar(&f.against, "against", "", "test the difference from the system in the column `NAME`")
	cmd.Flags().StringVar(&f.out, "out", "", "write the scores and the error analysis to `DIR`")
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
	tables := []csvFile{{"scores.csv", scores}, {"gold-scores.csv", r.GoldScores()}, {"confusion.csv", r.Confusion()}, {"mistakes.csv", r.Mistakes()}}
	summary := scoreLines(scores) + scoredSteps(r)
	if f.against != "" {
		test, err := f.compare(cmd, r, in, noEvent[f.against])
		if err != nil {
			return err
		}
		tables, summary = append(tables, csvFile{"comparison.csv", test}), summary+fmt.Sprintf("\nIts lead over %q, for these two labellings and not for other seeds:\n%s", f.against, leadLines(test))
	}
	if f.out != "" {
		if err := f.write(cmd, r, paths, tables); err != nil {
			return err
		}
		summary += "\nThe tables and the picture of the errors are in " + f.out + "."
	}
	return show(cmd, summary)
}

func (f *scoreFlags) compare(cmd *cobra.Command, r *scriptmodel.Result, in corpus.Input, noEvent []string) (dataframe.DataFrame, error) {
	other, err := scriptmodel.ReadResult(in, f.against, noEvent...)
	if err != nil {
		return dataframe.DataFrame{}, err
	}
	for _, note := range other.Notes() {
		if !slices.Contains(r.Notes(), note) {
			warn(cmd, f.against+": "+note)
		}
	}
	return scriptmodel.Compare(r, other)
}

// eachScore renders the rows of the two tasks that are printed, under their short names.
func eachScore(df dataframe.DataFrame, render func(value func(column string) float64) string) string {
	var out strings.Builder
	for i, task := range df.Col("task").Records() {
		if name := map[string]string{"events": "events", "ordering": "order"}[task]; name != "" {
			fmt.Fprintf(&out, "%-6s %s\n", name, render(func(column string) float64 { return df.Col(column).Float()[i] }))
		}
	}
	return out.String()
}

func scoreLines(scores dataframe.DataFrame) string {
	return eachScore(scores, func(value func(string) float64) string {
		return fmt.Sprintf("%.3f  %s  precision %.3f  recall %.3f", value("f1"), interval(value("f1_low"), value("f1_high")), value("precision"), value("recall"))
	})
}

func leadLines(test dataframe.DataFrame) string {
	return eachScore(test, func(value func(string) float64) string {
		line := fmt.Sprintf("%+.3f  %s", value("difference"), interval(value("difference_low"), value("difference_high")))
		if p := value("p"); !math.IsNaN(p) {
			line += fmt.Sprintf("  p = %.2g", p)
		}
		return line
	})
}

func interval(low, high float64) string {
	if math.IsNaN(low) {
		return "(too few write-ups for an interval)"
	}
	return fmt.Sprintf("(%.3f to %.3f)", low, high)
}

func scoredSteps(r *scriptmodel.Result) string {
	c, labels := r.Corpus(), r.GoldScores()
	return fmt.Sprintf("These are F1 scores with 95%% intervals, for %s against %s, on %.0f of the %s in %s.\n",
		note.Count(r.Events().Nrow(), "cluster"), note.Count(labels.Nrow(), "gold label"),
		labels.Col("steps").Sum(), note.Count(c.NumSteps(), "step"), note.Count(len(c.ESDs), "write-up"))
}

func (f *scoreFlags) write(cmd *cobra.Command, r *scriptmodel.Result, paths []string, tables []csvFile) error {
	folder, err := outdir.Claim(f.out, paths...)
	if err != nil {
		return err
	}
	defer folder.Release()
	picture := plots.Gold(r)
	if err := picture.Err(); err != nil {
		warn(cmd, "there is no picture: "+err.Error())
	}
	return folder.Supersede(outdir.Scores(), func(dir string) error {
		for _, t := range tables {
			path := filepath.Join(dir, t.name)
			if err := errors.Join(export.CSV(t.rows, path), export.LaTeX(f.forPaper(t), strings.TrimSuffix(path, ".csv")+".tex")); err != nil {
				return err
			}
		}
		if picture.Err() == nil {
			return savePicture(picture, r.GoldScores().Nrow(), dir)
		}
		return nil
	})
}

// forPaper names the systems that are compared, and lists the commonest mistakes
// in the place of every step, whose ids may be private.
func (f *scoreFlags) forPaper(t csvFile) dataframe.DataFrame {
	switch t.name {
	case "comparison.csv":
		return t.rows.Rename(f.events.column+" F1", "first_f1").Rename(f.against+" F1", "second_f1")
	case "mistakes.csv":
		return commonestMistakes(t.rows)
	}
	return t.rows
}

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

func savePicture(picture *plots.Figure, labels int, dir string) error {
	inPaper := *picture
	inPaper.Title, inPaper.Subtitle, inPaper.Width = "", "", latex.ColumnWidth
	if labels > labelsInColumn {
		inPaper.Width = latex.PageWidth
	}
	return errors.Join(picture.Save(filepath.Join(dir, "confusion.svg")), inPaper.Save(filepath.Join(dir, "confusion.pdf")))
}
