package table

import (
	"bytes"
	"encoding/csv"
	"io"
	"strconv"

	"github.com/go-gota/gota/dataframe"
	"github.com/go-gota/gota/series"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// CSV renders df with a header. Numbers keep every digit, a missing value is
// empty, and no cell starts a spreadsheet formula.
func CSV(df dataframe.DataFrame) ([]byte, error) {
	if df.Err != nil {
		return nil, df.Err
	}
	var out bytes.Buffer
	err := writeCSV(&out, df)
	return out.Bytes(), err
}

// SaveCSV writes df to path atomically.
func SaveCSV(path string, df dataframe.DataFrame) error {
	if df.Err != nil {
		return df.Err
	}
	return disk.Stream(path, func(w io.Writer) error { return writeCSV(w, df) })
}

func writeCSV(out io.Writer, df dataframe.DataFrame) error {
	w := csv.NewWriter(out)
	record := df.Names()
	for i, name := range record {
		record[i] = Guard(name)
	}
	if err := w.Write(record); err != nil {
		return err
	}
	for row := range df.Nrow() {
		for i := range record {
			record[i] = csvCell(df.Elem(row, i))
		}
		if err := w.Write(record); err != nil {
			return err
		}
	}
	w.Flush()
	return w.Error()
}

func csvCell(cell series.Element) string {
	switch {
	case cell.IsNA():
		return ""
	case cell.Type() == series.Float:
		return strconv.FormatFloat(cell.Float(), 'g', -1, 64)
	case cell.Type() == series.String:
		return Guard(cell.String())
	}
	return cell.String()
}
