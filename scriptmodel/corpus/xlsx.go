package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

func (in Input) readWorkbook(p *part, data []byte) error {
	t, sheet, err := in.sheetTable(data, in.want(p))
	if err != nil {
		return err
	}
	p.reading = append(p.reading, "sheet "+quote(sheet))
	if err := in.readTable(p, t); err != nil {
		return fmt.Errorf("sheet %s: %w", quote(sheet), err)
	}
	for _, d := range p.drafts {
		if d.err != nil {
			d.err = fmt.Errorf("sheet %s: %w", quote(sheet), d.err)
		}
	}
	return nil
}

func (in Input) sheetTable(data []byte, want columns.Want) (t *columns.Table, name string, err error) {
	err = grid.Workbook(data, func(sheets []grid.Sheet) error {
		sheet, err := in.chooseSheet(sheets, want)
		if err != nil {
			return err
		}
		name = sheet.Name
		rows, err := sheet.All()
		if err == nil {
			t, err = columns.FromRows(rows, want)
		}
		if err != nil {
			return fmt.Errorf("sheet %s: %w", quote(name), err)
		}
		return nil
	})
	return t, name, err
}

// chooseSheet returns the sheet that was named, or else the visible one that
// holds steps.
func (in Input) chooseSheet(sheets []grid.Sheet, want columns.Want) (grid.Sheet, error) {
	if in.Sheet != "" {
		i := slices.IndexFunc(sheets, func(s grid.Sheet) bool { return strings.EqualFold(s.Name, in.Sheet) })
		if i < 0 {
			return grid.Sheet{}, fmt.Errorf("there is no sheet %s, only %s", quote(in.Sheet), quoteSheets(sheets))
		}
		return sheets[i], nil
	}
	best, most := sheets[0], columns.Evidence(-1)
	var sure, guessed []grid.Sheet
	for _, sheet := range sheets {
		if sheet.Hidden {
			continue
		}
		top, _ := sheet.Top() // The winner's faults are reported later.
		_, evidence := columns.FindHeader(top, want)
		if evidence > most {
			best, most = sheet, evidence
		}
		switch plan := planOf(top, want); {
		case evidence >= columns.Certain, plan != nil && !plan.Guessed:
			sure = append(sure, sheet)
		case plan != nil:
			guessed = append(guessed, sheet)
		}
	}
	if len(sure) == 0 {
		sure = guessed
	}
	if len(sure) > 1 {
		return best, fmt.Errorf("the sheets %s all hold steps: choose one with --sheet (Input.Sheet)", quoteSheets(sure))
	}
	return append(sure, best)[0], nil
}

// planOf returns nil unless the rows can be read.
func planOf(rows []grid.Row, want columns.Want) *columns.Plan {
	t, err := columns.FromRows(rows, want)
	if err != nil {
		return nil
	}
	plan, err := t.Plan(want)
	if err != nil {
		return nil
	}
	return plan
}

func quoteSheets(sheets []grid.Sheet) string {
	names := make([]string, len(sheets))
	for i, sheet := range sheets {
		names[i] = sheet.Name
	}
	return quoteAll(names)
}
