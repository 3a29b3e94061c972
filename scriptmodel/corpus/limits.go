package corpus

// Limits on input, far above real use. Readers refuse what exceeds them.
const (
	// MaxStepsPerESD bounds the length of one write-up.
	MaxStepsPerESD = 1000

	maxStepBytes     = 10_000
	maxLineBytes     = 1 << 20
	maxFileBytes     = 64 << 20
	maxUnzippedBytes = 256 << 20
	maxDepth         = 32
	maxColumns       = 16_384
	maxSteps         = 1_000_000
)
