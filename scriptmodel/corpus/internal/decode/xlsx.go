package decode

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/orisano/gosax"
	"github.com/xuri/excelize/v2"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

func workbook(content string, want columns.Want) (*grid.Table, error) {
	if err := checkWorkbook(content); err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(strings.NewReader(content), excelize.Options{UnzipSizeLimit: grid.MaxArchiveBytes, UnzipXMLSizeLimit: grid.MaxArchiveBytes})
	if err == nil {
		defer book.Close() //nolint:errcheck // It was only read.
		err = showInFull(book)
	}
	if err != nil {
		return nil, fmt.Errorf("the workbook is damaged: %w", err)
	}
	sheet, err := chooseSheet(book, want)
	if err != nil {
		return nil, err
	}
	t, err := columns.Table(sheetRows(book, sheet), want, nil)
	if err != nil {
		return nil, fmt.Errorf("sheet %s: %w", grid.Quote(sheet), err)
	}
	t.Sheet, t.Flags = sheet, []string{grid.Flag("sheet", sheet)}
	return t, nil
}

// checkWorkbook applies the limits before excelize unpacks anything into memory. It
// also finds broken XML, at which excelize would end a sheet early without an error.
func checkWorkbook(content string) error {
	archive, err := openArchive(content, "an xlsx workbook")
	for i := 0; err == nil && i < len(archive.File); i++ {
		name := archive.File[i].Name
		if !grid.Among(strings.ToLower(path.Ext(name)), ".xml .rels") {
			continue
		}
		// excelize streams a sheet a row at a time, and holds other parts whole.
		isSheet, elements := path.Base(path.Dir(name)) == "worksheets", 0
		err = walkMember(archive, strings.ReplaceAll(name, `\`, "/"), func(n *node) error {
			switch {
			case n.kind != gosax.EventStart:
			case isSheet && n.name() == "row":
				elements = 0
			case isSheet && n.name() == "c" && elements == excelize.MaxColumns:
				return grid.TooMany(n.at, "columns", grid.MaxColumns)
			case elements == grid.MaxPartElements:
				return grid.TooMany(n.at, "elements", grid.MaxPartElements)
			case !isSheet || n.name() == "c":
				elements++
			}
			return nil
		})
	}
	return err
}

// chooseSheet returns the sheet that was named, or else the visible one whose
// header best says that it holds steps.
func chooseSheet(book *excelize.File, want columns.Want) (string, error) {
	sheets := book.GetSheetList()
	switch named := slices.IndexFunc(sheets, func(name string) bool { return strings.EqualFold(name, want.Sheet) }); {
	case len(sheets) == 0:
		return "", errors.New("the file is a zip archive without sheets, not an xlsx workbook")
	case len(sheets) > grid.MaxSheets:
		return "", grid.TooMany(grid.Place{}, "sheets", grid.MaxSheets)
	case named >= 0:
		return sheets[named], nil
	case want.Sheet != "":
		return "", fmt.Errorf("there is no sheet %s, only %s", grid.Quote(want.Sheet), grid.QuoteAll(sheets))
	}
	best, most := sheets[:1:1], columns.Evidence(-1)
	for _, sheet := range sheets {
		top := sheetRows(book, sheet).Top()
		if visible, _ := book.GetSheetVisible(sheet); !visible || len(top) < 2 {
			continue
		}
		at, evidence := columns.FindHeader(top, want)
		if evidence = min(evidence, columns.Certain); evidence > most {
			best, most = nil, evidence
		}
		if evidence == most && (best == nil || evidence > 0 || top[at].Filled() > 1) {
			best = append(best, sheet)
		}
	}
	if len(best) > 1 {
		return "", fmt.Errorf("the sheets %s may all hold steps: choose one, as with %s (Input.Sheet)", grid.QuoteAll(best), grid.Flag("sheet", best[0]))
	}
	return best[0], nil
}

// showInFull replaces the number formats that hide part of a value, with which two
// ids or times would read alike. Dates become ISO 8601, to the millisecond.
// Durations, percentages and the zeros of 007 stay as the user sees them.
func showInFull(book *excelize.File) error {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	// A format's literal text, padding, fill and colours say nothing of its kind, and nor does "General".
	literal := regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general|e[+-]`)
	elapsed := regexp.MustCompile(`\[(?:h+|m+|s+)\]`)
	codes := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = strings.ToLower(format.FormatCode)
		}
	}
	date, err := book.NewStyle(&excelize.Style{CustomNumFmt: new(`yyyy\-mm\-dd\ hh:mm:ss.000`)})
	if err != nil {
		return err
	}
	styles := book.Styles.CellXfs.Xf
	for i, style := range styles {
		if style.NumFmtID == nil {
			continue
		}
		// The numbers of the built-in formats are in ECMA-376, part 1, 18.8.30.
		id := *style.NumFmtID
		whole, custom := codes[id]
		switch code := literal.ReplaceAllString(whole, ""); {
		case elapsed.MatchString(whole), !custom && id == 46:
		case strings.ContainsAny(code, "ymdhs"), !custom && (id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 45 && id <= 47 || id >= 50 && id <= 58):
			styles[i].NumFmtID = styles[date].NumFmtID
		case id != 9 && id != 10 && !strings.Contains(code, "%") && !strings.HasPrefix(code, "00"):
			styles[i].NumFmtID = nil
		}
	}
	return nil
}

// shorten takes from a date in full the parts that say nothing. A time of day
// is a date on the workbook's day 0.
func shorten(cell string) string {
	if len(cell) != len("2006-01-02 15:04:05.000") || cell[4] != '-' || cell[13] != ':' {
		return cell
	}
	cell = strings.TrimSuffix(cell, ".000")
	if day, clock, _ := strings.Cut(cell, " "); day < "1900-01-01" || day == "1904-01-01" {
		return clock
	}
	return strings.TrimSuffix(cell, " 00:00:00")
}

func sheetRows(book *excelize.File, sheet string) grid.Rows {
	return func(yield func(grid.Row, error) bool) {
		rows, err := book.Rows(sheet)
		if err != nil {
			yield(grid.Row{}, err)
			return
		}
		defer rows.Close() //nolint:errcheck // It was only read.
		for number := 1; rows.Next(); number++ {
			cells, err := rows.Columns()
			if number > excelize.TotalRows {
				err = excelize.ErrMaxRows
			}
			for i, cell := range cells {
				cells[i] = shorten(cell)
			}
			if !yield(grid.Row{At: grid.AtRow(number), Cells: cells}, err) || err != nil {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(grid.Row{}, err)
		}
	}
}
