// Package corpus holds people's write-ups of everyday tasks, and reads them
// from the files that people keep them in.
//
// A [Corpus] is a list of ESDs (event-sequence descriptions), each a list of
// steps. [Files] reads CSV, TSV, xlsx, JSON, JSON Lines, XML, XES, plain text
// and folders of these; [FromSlices] and [FromDataFrame] take values from code.
// [Corpus.Summary] says what was read, and [Corpus.Notes] what was skipped or
// assumed. What is ambiguous is refused with an error that names the file, the
// place and the fix.
//
// Every table, workbook, JSON document and event log takes one path, with an
// internal package for each stage: grid turns the file into rows of text,
// columns works out what each column is for, and order arranges a write-up's
// rows. Package lines finds the steps in plain text, be it a file or one cell.
package corpus
