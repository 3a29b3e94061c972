// Package limit holds the limits on input, all far above real use. Together
// they keep a reader within 1 GiB of memory. docs/limits.md lists them.
package limit

import "github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"

// The limits. Sizes count unpacked bytes.
const (
	StepsPerESD = 1000
	Steps       = 500_000
	StepBytes   = 10_000
	// ParagraphBytes leaves room for StepsPerESD short steps.
	ParagraphBytes = 50_000
	Lines          = 2_000_000
	LineBytes      = 1 << 20
	// Bytes bounds all files together but event logs, and a table's text.
	Bytes = 64 << 20
	// LogBytes bounds an event log, which is read as a stream.
	LogBytes = 1 << 30
	// Events leaves room for a start and an end of every step.
	Events  = 2 * Steps
	Depth   = 32
	Columns = 4096
	Cells   = 10_000_000
	// PartElements bounds the parts of a workbook that are not sheets.
	PartElements = 750_000
	Sheets       = 256
	// Values bounds JSON's values, XML's elements, and the words of parses.
	Values = 1_500_000
)

// TooMany is the error for a count that has passed its limit.
func TooMany(at message.Place, what string, limit int) error {
	return at.Errorf("there are more %s than the limit of %d", what, limit)
}

// TooDeep is the error for JSON or XML that is nested beyond Depth.
func TooDeep(at message.Place) error {
	return at.Errorf("the nesting is deeper than the limit of %d", Depth)
}
