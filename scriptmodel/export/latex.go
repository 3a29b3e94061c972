package export

import (
	"fmt"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/latex"
)

// LaTeX writes any dataframe as a tabular environment, for \input in a document
// that uses the package booktabs. Each column is rounded to about three digits,
// and the columns NAME_low and NAME_high become an interval after NAME. A wide
// table is set in small type, and a long one as a tabular for each page.
func LaTeX(df dataframe.DataFrame, path string) error {
	source, err := latex.Tabular(df)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return disk.Write(path, []byte(source))
}
