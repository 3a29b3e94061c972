package corpus

import (
	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// Short names for what nearly every reader uses.

func quote(text string) string       { return message.Quote(text) }
func quoteAll(names []string) string { return message.QuoteAll(names) }
func clean(text string) string       { return disk.CleanText(text) }
func nameKey(name string) string     { return columns.Key(name) }
