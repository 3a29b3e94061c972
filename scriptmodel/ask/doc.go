// Package ask has a language model label a few chosen steps of a fit, and lets
// the script learn the rest from its answers.
//
// [Run] talks to a server that offers OpenAI's chat completions, as llama.cpp,
// Ollama, vLLM and most hosted models do. It is the only call of the toolkit that
// sends text anywhere. For a chat window, [Prompt] gives the same questions as
// text to paste, and [Reply] reads what the model wrote.
//
// The model sees steps, their neighbours, and the events' names and examples,
// but no id, speaker's name or other column. It has no tools, and its reply is read only as
// names and descriptions, so a step that gives it orders can change no more.
package ask
