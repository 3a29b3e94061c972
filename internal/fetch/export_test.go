package fetch

import "time"

func init() { firstWait = time.Millisecond }

// SetMaxSilence sets how long a server may be silent, and returns how to undo that.
func SetMaxSilence(d time.Duration) (undo func()) {
	before := maxSilence
	maxSilence = d
	return func() { maxSilence = before }
}
