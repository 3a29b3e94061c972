package grid

import "fmt"

// The limits on input, which docs/limits.md lists. Sizes count unpacked bytes.
const (
	MaxStepsPerESD = 5000
	MaxSteps       = 5_000_000
	MaxStepBytes   = 10_000
	// MaxParagraphBytes leaves room for MaxStepsPerESD sentences.
	MaxParagraphBytes = 500_000
	// MaxRows bounds rows and lines. It leaves room for a start and an end of every step.
	MaxRows      = 2 * MaxSteps
	MaxLineBytes = 1 << 20
	// MaxBytes bounds all files together.
	MaxBytes = 1 << 30
	// MaxArchiveBytes bounds a workbook or a Word document, whose parts are held in memory.
	MaxArchiveBytes = 256 << 20
	MaxDepth        = 32
	MaxColumns      = 4096
	MaxCells        = 100_000_000
	// MaxPartElements bounds the parts of a workbook that are not sheets.
	MaxPartElements = 2_000_000
	MaxSheets       = 256
)

// ErrBytes is the error for input beyond MaxBytes.
var ErrBytes = fmt.Errorf("the input is larger than the limit of %d GiB", MaxBytes>>30)

// TooMany is the error for a count that has passed its limit.
func TooMany(at Place, what string, limit int) error {
	return at.Errorf("there are more %s than the limit of %d", what, limit)
}

// TooDeep is the error for JSON or XML that is nested beyond MaxDepth.
func TooDeep(at Place) error {
	return at.Errorf("the nesting is deeper than the limit of %d", MaxDepth)
}
