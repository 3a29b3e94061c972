package english

type spelling struct{}

func newSpelling([][]string, func(string) *entry) spelling { return spelling{} }

func (spelling) apply(words []string) []string { return words }
