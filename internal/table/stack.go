package table

import (
	"encoding/csv"
	"io"
	"slices"
)

// A Part is one of several CSV tables, and the task that its rows are of.
type Part struct {
	Task string
	Open func() (io.ReadCloser, error)
}

// Stack writes the parts' rows one below another, with the columns that any of them has.
// With byTask, the second column is "task". It holds one row at a time.
func Stack(w io.Writer, parts []Part, byTask bool) error {
	var names []string
	places := make([][]int, len(parts))
	for i, part := range parts {
		err := part.read(func(header []string, _ *csv.Reader) error {
			for j, name := range header {
				if byTask && name == "task" {
					name = "input_task"
				}
				if !slices.Contains(names, name) {
					names = append(names, name)
				}
				if places[i] = append(places[i], slices.Index(names, name)); byTask && i+j == 0 {
					names = append(names, "task")
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	out := csv.NewWriter(w)
	_ = out.Write(names) // Error reports a failure.
	for i, part := range parts {
		row := make([]string, len(names))
		if byTask {
			row[1] = Guard(part.Task)
		}
		err := part.read(func(_ []string, rows *csv.Reader) error {
			for {
				cells, err := rows.Read()
				if err != nil {
					return err
				}
				for j, cell := range cells {
					row[places[i][j]] = cell
				}
				_ = out.Write(row)
			}
		})
		if err != io.EOF { //nolint:errorlint // It is never wrapped.
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (p Part) read(use func(header []string, rows *csv.Reader) error) error {
	file, err := p.Open()
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	rows := csv.NewReader(file)
	rows.ReuseRecord = true
	header, err := rows.Read()
	if err != nil {
		return err
	}
	return use(header, rows)
}
