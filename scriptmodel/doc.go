// Package scriptmodel learns the script of an everyday task from many people's
// write-ups of it: which steps mean the same event, in what order events come
// and how strictly, which are optional, and who and what takes part.
//
// [Fit] takes a corpus and a [Config] and returns a [Result], whose methods
// return gota dataframes. [Default] is the recommended model, and [Thesis] is
// that of Frermann (2013). A [Sampler] runs the same fit sweep by sweep or move
// by move.
//
// In every table, positions count from 1 within an ESD (an event-sequence
// description, or write-up), and events count from 1 in the script's order.
// Event 0 means no event. Later versions may add columns after those listed.
package scriptmodel
