package scriptmodel

import (
	"github.com/go-gota/gota/dataframe"
)

// Trace returns quantities that do not depend on how types are numbered:
// chain, sweep, log_joint, events, mean_rho, inversions, kind. Events counts the
// types in use, mean_rho is their mean dispersion, and inversions is an ESD's mean
// total. Only a chain of the kind "mallows" has those two; the others are
// "markov" and, for a log, "given". A long trace is thinned to at most 2,048 sweeps.
func (r *Result) Trace() dataframe.DataFrame { return r.fit().Trace() }

// Diagnostics returns the rank-normalized R-hat and the bulk and tail effective
// sample sizes of the trace after the burn-in (Vehtari et al. 2021), for each
// kind of chain: quantity, rhat, ess_bulk, ess_tail, kind. A value is missing
// where the draws are constant or too few.
func (r *Result) Diagnostics() dataframe.DataFrame { return r.fit().Diagnostics() }

// Agreement compares the last states of every two chains by B-cubed F1:
// chain, other, agreement.
func (r *Result) Agreement() dataframe.DataFrame { return r.fit().Agreement() }
