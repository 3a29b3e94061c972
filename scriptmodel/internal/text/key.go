package text

import "strings"

// Key is the same for texts that differ only in case, spacing and final stop.
func Key(typed string) string {
	return strings.TrimRight(strings.ToLower(strings.Join(strings.Fields(typed), " ")), ".! ")
}
