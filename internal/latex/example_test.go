package latex_test

import (
	"fmt"

	"github.com/scriptmodel/toolkit/internal/latex"
	"github.com/scriptmodel/toolkit/internal/table"
)

func ExampleTabular() {
	rows := table.New(table.Text("system"), table.Float("f1"), table.Float("f1_low"), table.Float("f1_high"), table.Int("steps"))
	rows.Add("salt & pepper", 0.76923, 0.7481, 0.79012, 412)
	source, _ := latex.Tabular(rows.Frame())
	fmt.Print(source)
	// Output:
	// \begin{tabular}{@{}llr@{}}
	// \toprule
	// system & F1 & steps \\
	// \midrule
	// salt \& pepper & 0.769 {\footnotesize[0.748, 0.790]} & 412 \\
	// \bottomrule
	// \end{tabular}
}
