package note

import "strings"

const unreadStart, unreadMiddle = "setting ", " has no effect on this fit: "

// Unread is the note on a setting that was changed, and that the model does not read.
func Unread(setting, reason string) string { return unreadStart + setting + unreadMiddle + reason }

// IsUnread tells a note that [Unread] made.
func IsUnread(note string) bool {
	return strings.HasPrefix(note, unreadStart) && strings.Contains(note, unreadMiddle)
}
