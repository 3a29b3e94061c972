// Package baselines holds the systems that the script model is compared with.
// Each returns a [scriptmodel.Result], so that the same tables, metrics and
// plots apply. None draws random numbers or reads gold labels.
//
// [SameVerb], [SameHead] and [Position] use one cue each. [R10] and [R11] are
// written from the outline of Regneri et al. (2010, 2011) in section 2.1 of
// Frermann (2013): they are in those systems' style, and are not their code.
//
// The settings were tuned on DeScript's five development scenarios.
// `make train-baselines` repeats the search, and writes them to tuned.json.
package baselines
