package gibbs

import (
	"math"
	"math/rand/v2"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// Spaces is the number of kinds of vector: the built-in ones, and those that a user gives.
const Spaces = 2

// At full power, vectors split an event by its wordings. Two spaces say much the same,
// so they share this power.
const vectorPower = 0.1

// worths is the number of equally likely values of a worth: the middles of so
// many equal parts of the range from 0 to 1.
const worths = 16

// A random state says that vectors are worth nothing, and then they never get a
// say. So a chain starts at a high worth, and keeps it for some sweeps.
const (
	firstWorth = 12
	worthFrom  = 8
)

func worthAt(i int) float64 { return (float64(i) + 0.5) / worths }

// gaussians is the factor for the steps' vectors, whose numbers have mean 0 and
// variance 1 on average. The worth r is the part of that variance which lies between types:
//
//	prod_e (integral N(mu_e; 0, r I) prod_{steps of e} N(x; mu_e, (1-r) I) d mu_e) ^ power
//
// Vectors that say nothing about events get a worth near 0, and then no say.
type gaussians struct {
	stepwise
	vectors      [][]float32
	dims, width  int
	power, worth float64
	sizes        []int
	sums         []float64 // type by type; exact, since the vectors are coarse
	squares      float64
	// A step's log weight is linear in its vector, its squared length and 1.
	// These are the coefficients, in dims+2 rows.
	weights  []float32
	rows     []int32
	extended []float32
}

// newGaussians returns the factor with the steps counted in their types.
func newGaussians(vectors [][]float32, events []uint8, types int, power, worth float64) *gaussians {
	dims, width := len(vectors[0]), lanes.Padded(types)
	g := &gaussians{
		vectors: vectors, power: power, dims: dims, width: width, sizes: make([]int, types), sums: make([]float64, types*dims),
		weights: make([]float32, (dims+2)*width), extended: make([]float32, dims+2),
	}
	for row := range dims + 2 {
		g.rows = append(g.rows, int32(row))
	}
	for i, vector := range vectors {
		g.squares += squaredLength(vector)
		g.add(i, int(events[i]), +1)
	}
	g.setWorth(worth)
	return g
}

func squaredLength[T float32 | float64](vector []T) (sum float64) {
	for _, x := range vector {
		sum += float64(x) * float64(x)
	}
	return sum
}

func (g *gaussians) sum(e int) []float64 { return g.sums[e*g.dims:][:g.dims] }

func (g *gaussians) setWorth(worth float64) {
	g.worth = worth
	for e := range g.sizes {
		g.refresh(e)
	}
}

// predictive returns the normal distribution of a type's next vector: its mean
// is shrink times the sum of the n so far.
func (g *gaussians) predictive(n int) (shrink, variance float64) {
	shrink = g.worth / (1 - g.worth + float64(n)*g.worth)
	return shrink, (1 - g.worth) * (1 + shrink)
}

func (g *gaussians) refresh(e int) {
	shrink, variance := g.predictive(g.sizes[e])
	precision := g.power / variance
	for k, sum := range g.sum(e) {
		g.weights[k*g.width+e] = float32(precision * shrink * sum)
	}
	g.weights[g.dims*g.width+e] = float32(-precision / 2)
	g.weights[(g.dims+1)*g.width+e] = float32(-(precision*shrink*shrink*squaredLength(g.sum(e)) + g.power*float64(g.dims)*math.Log(variance)) / 2)
}

func (g *gaussians) add(i, e, sign int) {
	g.sizes[e] += sign
	sum := g.sum(e)
	for k, x := range g.vectors[i] {
		sum[k] += float64(sign) * float64(x)
	}
}

// count has nothing to do, since the factor is made after the others.
func (*gaussians) count(*markovESD) {}

func (g *gaussians) weigh(row []float32, esd *markovESD, j int) {
	vector, own := g.vectors[esd.first+j], int(esd.events[j])
	shrink, variance := g.predictive(g.sizes[own] - 1)
	// The step's own type is weighed without it.
	var squares, distance float64
	for k, sum := range g.sum(own)[:len(vector)] {
		x := float64(vector[k])
		gap := x*(1+shrink) - shrink*sum
		squares, distance = squares+x*x, distance+gap*gap
	}
	weight := row[own] - float32(g.power*(distance/variance+float64(g.dims)*math.Log(variance))/2)
	g.extended = append(append(g.extended[:0], vector...), float32(squares), 1)
	lanes.Add(row, g.weights, g.rows, g.extended)
	row[own] = weight
}

func (g *gaussians) settle(esd *markovESD, j, drawn int) {
	if old := int(esd.events[j]); drawn != old {
		g.add(esd.first+j, old, -1)
		g.add(esd.first+j, drawn, +1)
		g.refresh(old)
		g.refresh(drawn)
	}
}

func (g *gaussians) logValue() float64 { return g.logValueAt(g.worth) }

func (g *gaussians) logValueAt(worth float64) float64 {
	noise := 1 - worth
	logDeterminant, distance := float64(len(g.vectors))*math.Log(noise), g.squares
	for e, n := range g.sizes {
		spread := noise + float64(n)*worth
		logDeterminant += math.Log(spread / noise)
		distance -= worth * squaredLength(g.sum(e)) / spread
	}
	return -g.power * (float64(g.dims)*logDeterminant + distance/noise) / 2
}

func (g *gaussians) drawWorth(rng *rand.Rand) float64 {
	var logWeights [worths]float64
	for i := range logWeights {
		logWeights[i] = g.logValueAt(worthAt(i))
	}
	g.setWorth(worthAt(categoricalLog(rng, logWeights[:])))
	return g.worth
}
