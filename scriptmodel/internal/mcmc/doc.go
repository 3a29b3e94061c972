// Package mcmc holds slice samplers and convergence diagnostics. It works on
// plain numbers and knows no model.
//
// The diagnostics follow Vehtari, Gelman, Simpson, Carpenter and Bürkner
// (2021), "Rank-normalization, folding, and localization", with the
// conventions of R's posterior package. They take one slice of draws per
// chain, and return NaN when they are undefined: for chains of unequal length,
// too few draws, draws that are all equal, or a draw that is not finite.
package mcmc
