package roles

// syntFRelations is how many relations get a role of their own from SyntF, as
// in Lang and Lapata (2011).
const syntFRelations = 20

// baselineKey returns the function that gives an argument's role under a model
// that does not learn. SyntF counts its relations in fitted.
func baselineKey(m Model, fitted *sample) func(argument) string {
	switch m {
	case Rules:
		return func(a argument) string { return a.Rule }
	case SyntF:
		counts, own := counter{}, map[string]bool{}
		for _, a := range fitted.all {
			counts[a.Relation]++
		}
		for _, relation := range counts.commonest(syntFRelations) {
			own[relation] = true
		}
		return func(a argument) string {
			if own[a.Relation] {
				return a.Relation
			}
			return "(other)"
		}
	}
	return func(a argument) string { return a.Key }
}

// useBaselineKeys gives s the keys that the model makes its roles.
func useBaselineKeys(s *sample, m Model, fitted *sample) {
	key := baselineKey(m, fitted)
	for _, u := range s.Uses {
		for i, a := range u.Arguments {
			u.Arguments[i].Key = key(a)
		}
	}
}
