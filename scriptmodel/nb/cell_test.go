package nb

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// runCell runs body in a process of its own, as GoNB does, by starting the
// calling test again. It returns all that the process wrote, and its exit status.
func runCell(t *testing.T, body func()) (printed string, status int) {
	t.Helper()
	const inCell = "NB_TEST_CELL"
	if os.Getenv(inCell) != "" {
		body()
		t.SkipNow()
	}
	cell := exec.Command(os.Args[0], "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	cell.Env = append(os.Environ(), inCell+"=1")
	out, _ := cell.CombinedOutput()
	return string(out), cell.ProcessState.ExitCode()
}

func TestAnErrorEndsTheCellReadably(t *testing.T) {
	for name, test := range map[string]struct {
		body func()
		want string
	}{
		"must":     {func() { Must(1, errors.New("no milk")) }, "Error: no milk"},
		"show":     {func() { Show("unseen", errors.New("no milk")) }, "Error: no milk"},
		"table":    {func() { Show(dataframe.DataFrame{Err: errors.New("no milk")}) }, "Error: the dataframe holds an error: no milk"},
		"series":   {func() { Show(Stored().Col("milk")) }, "Error: the series holds an error: unknown column name"},
		"column":   {func() { Col(Stored(), "sweep").Float() }, `no column "sweep". Its columns are fit, key, sweeps,`},
		"function": {func() { Show(small().Table) }, "the function Table, and not what it returns"},
		"field":    {func() { Fit(datasets.Coffee, quick().Until(-1)) }, "Error: setting Iterations is -1"},
		"figure":   {func() { Show(stubFigure{errors.New("no ink")}) }, "Error: no ink"},
		"source":   {func() { Fit(nil, quick()) }, "Error: there is no corpus"},
		"nil":      {func() { Fit((*corpus.Corpus)(nil), quick()) }, "Error: "},
		"file":     {func() { Fit(corpus.Files("missing.csv"), quick()) }, "missing.csv"},
		"setting":  {func() { Fit(datasets.Coffee, scriptmodel.Config{}) }, "Error: the settings are empty"},
		"cap":      {func() { t.Setenv(capVariable, "1GB"); Stored() }, `Error: SCRIPTMODEL_STORE_MB is "1GB"`},
	} {
		t.Run(name, func(t *testing.T) {
			printed, status := runCell(t, test.body)
			if status != 1 || !strings.HasPrefix(printed, "Error: ") || !strings.Contains(printed, test.want) {
				t.Errorf("status %d and %q, want 1 and %q", status, printed, test.want)
			}
		})
	}
}
