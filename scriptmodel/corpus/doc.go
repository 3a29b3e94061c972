// Package corpus holds people's write-ups of everyday tasks, and reads them
// from the files that people keep them in.
//
// A [Corpus] is a list of ESDs (event-sequence descriptions), each a list of
// steps. [Files] reads CSV, TSV, xlsx, JSON, JSON Lines, XML, plain text and
// folders of these; [FromSlices] and [FromDataFrame] take values from code.
// A reader reports what it skipped or assumed in [Corpus.Notes], and refuses
// what is ambiguous with an error that names the file, the place and the fix.
package corpus
