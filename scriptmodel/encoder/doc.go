// Package encoder turns text into vectors with a BERT sentence encoder, in pure
// Go. Its tokens and vectors are those of Python's sentence-transformers.
//
// [Open] takes the name [MiniLM], once "scriptmodel download encoder" has
// fetched that model, or a folder with another BERT model that has a WordPiece
// tokenizer. This package never uses the network.
//
// Vectors are kept in scriptmodel/vectors in the user's cache, where only the
// user can read them. Past SCRIPTMODEL_VECTORS_MB megabytes, or else 250, those
// used longest ago are dropped. At 0 the cache is not used. [ClearCache] empties it.
package encoder
