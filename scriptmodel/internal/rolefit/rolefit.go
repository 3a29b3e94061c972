// Package rolefit gives the toolkit's other packages the values behind the
// tables of a role fit, which package roles does not export.
package rolefit

// A Fit is what can be asked of induced roles.
type Fit interface {
	// Scores has the fit's and then the baselines', or none without gold roles.
	Scores() []Score
	// Edges has the n most similar pairs of keys that share a role in some verb.
	Edges(n int) []Edge
}

// A Score compares one model's roles of so many arguments with the gold ones.
type Score struct {
	Model                   string
	Purity, Collocation, F1 float64
	Arguments               int
}

// An Edge joins two keys in the Coupled model's graph. Its JSON is part of the roles format.
type Edge struct {
	Key        string  `json:"key"`
	Other      string  `json:"other"`
	Similarity float64 `json:"similarity"`
}

// A Holder lets a type of a public package carry a fit without exporting it.
type Holder struct{ fit Fit }

// Hold returns a holder to embed.
func Hold(fit Fit) Holder { return Holder{fit} }

func (h Holder) held() Fit { return h.fit }

// Of returns the fit of whatever embeds a [Holder], such as a *roles.Result.
func Of(holder interface{ held() Fit }) Fit { return holder.held() }
