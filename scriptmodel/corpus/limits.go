package corpus

// MaxStepsPerESD bounds the length of one write-up.
const MaxStepsPerESD = 1000

// The other limits on input, all far above real use. docs/input.md lists them.
const (
	maxSteps         = 1_000_000
	maxStepBytes     = 10_000
	maxLineBytes     = 1 << 20
	maxFileBytes     = 64 << 20
	maxUnzippedBytes = 128 << 20
	maxDepth         = 32
	maxColumns       = 4096
	maxCells         = 50_000_000
	// maxValues bounds the documents that are held as trees.
	maxValues = 2_000_000
)
