package corpus

import (
	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// Short names for what nearly every reader uses.

func quote(text string) string       { return message.Quote(text) }
func quoteAll(names []string) string { return message.QuoteAll(names) }
func clean(text string) string       { return disk.CleanText(text) }
func nameKey(name string) string     { return grid.Key(name) }
func textKey(text string) string     { return grid.TextKey(text) }
