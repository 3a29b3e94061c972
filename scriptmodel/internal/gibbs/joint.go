package gibbs

import (
	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/dispersion"
)

// LogJoint is the log of Eq. 5.26, up to a constant of the data and settings.
// It includes the normalizer of Eq. 6.3, the density of the word priors, and
// the extended model's runs and seeds; it leaves out the regularizer.
func (c *Mallows) LogJoint() float64 {
	c.sumInversions()
	return c.logJoint()
}

// logJoint needs up-to-date inversion sums.
func (c *Mallows) logJoint() float64 {
	sum := c.words.logLikelihood() + c.words.logPrior() + c.heads.logLikelihood() + c.heads.logPrior()
	sum += c.names.logLikelihood()
	for e, n := range c.realized {
		sum += logBetaBernoulli(c.model.Realization, n, c.data.NumESDs()-n)
		if c.model.allowsRuns() {
			sum += logBetaBernoulli(c.model.Repetition, c.repeated[e], n)
		}
		sum += c.logParticipation(e)
	}
	for e := range len(c.rho) - 1 {
		if c.model.Unordered {
			sum -= float64(c.data.NumESDs()) * dispersion.LogPsi(0, len(c.rho)-e)
		} else {
			sum += c.rhoPosterior(e).LogProb(c.rho[e])
		}
	}
	return sum
}

// logParticipation is Eq. 5.16 over all participant types, most of which are
// never present and so share one value.
func (c *Mallows) logParticipation(e int) float64 {
	sum, never := 0.0, 0
	for _, n := range c.presentIn(e) {
		if n == 0 {
			never++
		} else {
			sum += logBetaBernoulli(c.model.Participation, n, c.realized[e]-n)
		}
	}
	if never > 0 {
		sum += float64(never) * logBetaBernoulli(c.model.Participation, 0, c.realized[e])
	}
	return sum
}

// logBetaBernoulli is the log probability of one sequence with so many
// successes and failures (Eq. 5.11).
func logBetaBernoulli(prior Beta, yes, no int) float64 {
	return numeric.LogRising(prior.Yes, yes) + numeric.LogRising(prior.No, no) - numeric.LogRising(prior.Yes+prior.No, yes+no)
}
