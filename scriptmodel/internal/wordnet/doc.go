// Package wordnet answers questions about English words from an embedded
// extract of WordNet 3.0: their lemmas, senses, frequencies and similarity.
//
// The extract is three sorted text tables that are searched where they lie,
// so nothing is loaded at start-up. Words are in lower case, and the parts of
// a compound are joined by an underscore, as in "seat_belt". Everything here
// is safe for concurrent use.
//
// To rebuild the extract, install Debian's wordnet-base and run go generate.
//
// WordNet 3.0 is copyright 2006 by Princeton University; see data/LICENSE.
package wordnet

//go:generate go run ./extract -from /usr/share/wordnet -to data
