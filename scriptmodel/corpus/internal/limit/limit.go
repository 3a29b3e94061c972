// Package limit holds the limits on input, which docs/limits.md lists.
package limit

import (
	"fmt"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// The limits. Sizes count unpacked bytes.
const (
	StepsPerESD = 5000
	Steps       = 5_000_000
	StepBytes   = 10_000
	// ParagraphBytes leaves room for StepsPerESD sentences.
	ParagraphBytes = 500_000
	// Rows bounds rows and lines. It leaves room for a start and an end of every step.
	Rows      = 2 * Steps
	LineBytes = 1 << 20
	// Bytes bounds all files together.
	Bytes = 1 << 30
	// ArchiveBytes bounds a workbook or a Word document, whose parts are held in memory.
	ArchiveBytes = 256 << 20
	Depth        = 32
	Columns      = 4096
	Cells        = 100_000_000
	// PartElements bounds the parts of a workbook that are not sheets.
	PartElements = 2_000_000
	Sheets       = 256
)

// ErrBytes is the error for input beyond Bytes.
var ErrBytes = fmt.Errorf("the input is larger than the limit of %d GiB", Bytes>>30)

// TooMany is the error for a count that has passed its limit.
func TooMany(at message.Place, what string, limit int) error {
	return at.Errorf("there are more %s than the limit of %d", what, limit)
}

// TooDeep is the error for JSON or XML that is nested beyond Depth.
func TooDeep(at message.Place) error {
	return at.Errorf("the nesting is deeper than the limit of %d", Depth)
}
