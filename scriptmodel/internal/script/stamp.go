package script

import (
	"fmt"
	"hash/crc32"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A Stamp says what a row of a table held when it was written. So a corrected copy
// shows which cells its author changed, whatever has become of the script since.
type Stamp struct {
	// Numbering is that of the script, and Content hashes the row's text and name.
	Numbering, Content uint32
	Event              int
}

// The letters keep a spreadsheet from taking a stamp for a number or a date.
const stampFormat = "e%dn%06xr%06x"

func (s Stamp) String() string { return fmt.Sprintf(stampFormat, s.Event, s.Numbering, s.Content) }

// ParseStamp reads what [Stamp.String] wrote.
func ParseStamp(cell string) (s Stamp, ok bool) {
	_, err := fmt.Sscanf(cell, stampFormat, &s.Event, &s.Numbering, &s.Content)
	return s, err == nil && s.String() == cell
}

// Numbering hashes the events' names in their order.
func (s *Script) Numbering() uint32 {
	names := make([]string, len(s.Events))
	for e, event := range s.Events {
		names[e] = event.Name
	}
	return HashTexts(names...)
}

// HashTexts returns 24 bits, the same for texts that differ only as [text.Key] allows.
func HashTexts(texts ...string) (hash uint32) {
	for _, t := range texts {
		hash = crc32.Update(hash, crc32.IEEETable, []byte(text.Key(t)+"\n"))
	}
	return hash >> 8
}
