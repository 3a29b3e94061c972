package gibbs

// A Kind tells chains whose traces cannot be compared apart.
type Kind string

// The kinds of chain. That of a log samples nothing, since its events are given.
const (
	MallowsKind Kind = "mallows"
	MarkovKind  Kind = "markov"
	GivenKind   Kind = "given"
)

// A Trace is one chain's course.
type Trace struct {
	Kind   Kind
	Points []Point
	Draws  [][]uint8
}

// A Holder lets a type of a public package carry traces without exporting them.
type Holder struct{ traces []Trace }

// Hold returns a holder to embed.
func Hold(traces []Trace) Holder { return Holder{traces} }

func (h Holder) held() []Trace { return h.traces }

// TracesOf returns those of whatever embeds a [Holder], such as a *scriptmodel.Result.
func TracesOf(holder interface{ held() []Trace }) []Trace { return holder.held() }
