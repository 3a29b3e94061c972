// Package fitting runs a fit from a corpus to its script, and keeps it in a file.
// Package scriptmodel is its public face.
//
// A [Sampler] encodes the corpus and sweeps the chains. Its [Result] has the script
// that their draws lead to, with what is needed to judge it and to go on.
package fitting
