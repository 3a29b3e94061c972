package corpus

import (
	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// Short names for what nearly every reader uses.

func quote(text string) string       { return grid.Quote(text) }
func quoteAll(names []string) string { return grid.QuoteAll(names) }
func clean(text string) string       { return disk.CleanText(text) }
func nameKey(name string) string     { return grid.Key(name) }
func textKey(text string) string     { return grid.TextKey(text) }
