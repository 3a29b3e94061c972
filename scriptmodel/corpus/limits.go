package corpus

import "fmt"

// MaxStepsPerESD bounds the length of one write-up.
const MaxStepsPerESD = 1000

// The other limits on input, all far above real use. Together they keep a
// reader within 1 GiB of memory. docs/limits.md lists them.
const (
	maxSteps     = 500_000
	maxStepBytes = 10_000
	// maxParagraphBytes leaves room for MaxStepsPerESD short steps.
	maxParagraphBytes = 50_000
	maxLines          = 2_000_000
	maxLineBytes      = 1 << 20
	// maxBytes bounds all files together, and what a workbook unpacks to.
	maxBytes   = 64 << 20
	maxDepth   = 32
	maxColumns = 4096
	maxCells   = 10_000_000
	// maxPartElements bounds the parts of a workbook that are not sheets.
	maxPartElements = 750_000
	maxSheets       = 256
	// maxValues bounds JSON's values, XML's elements, and the words of parses.
	maxValues = 1_500_000
)

// usage is what has been read so far, with earlier files.
type usage struct{ steps, words int }

func (u *usage) count(step draftStep) error {
	if u.steps++; u.steps > maxSteps {
		return tooMany(step.at, "steps", maxSteps)
	}
	if u.words += len(step.GoldMentions); step.Parse != nil {
		u.words += len(step.Parse.Predicate) + len(step.Parse.Participants)
	}
	if u.words > maxValues {
		return tooMany(step.at, "words in predicates, participants and mentions", maxValues)
	}
	return nil
}

func tooMany(at place, what string, limit int) error {
	return fmt.Errorf("%s: there are more %s than the limit of %d", at, what, limit)
}
