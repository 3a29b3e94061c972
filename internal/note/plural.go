package note

import "fmt"

// Count returns "1 row" or "2 rows". The noun's plural must be regular.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
