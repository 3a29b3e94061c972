// Package corpus holds people's write-ups of everyday tasks, and reads them
// from the files that people keep them in.
//
// A [Corpus] is a list of write-ups, or ESDs (event-sequence descriptions), each
// a list of steps. [Files] reads tables, JSON, chats, event logs, transcripts,
// Word documents, plain text and folders of these; [FromSlices] and
// [FromDataFrame] take values from code. To read Markdown, Parquet or captions
// too, import the subpackage of that name.
//
// Reading has three stages. A decoder turns a file into a table (internal/decode),
// a plan says what its columns mean (internal/plan), and applying the plan makes
// write-ups. [Corpus.Summary] shows the plan as the flags that would repeat it,
// and [Corpus.Notes] what was skipped or assumed. A file with several readings is
// refused, with the flags for each.
package corpus
