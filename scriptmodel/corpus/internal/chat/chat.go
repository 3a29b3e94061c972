// Package chat finds the steps in the JSON messages of a chat or of an agent's
// trace: what was said, which tools were called, and which of them failed.
//
// It follows the layouts of OpenAI (chat completions and responses), Anthropic,
// Gemini, Bedrock, LangChain and ShareGPT, which differ mostly in their keys.
package chat

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// The keys under which a message has its speaker and its words, the likeliest first.
var (
	speakerKeys = []string{"role", "from", "speaker", "sender", "sender_name", "author.role", "author.name", "sender.name", "from.name", "author"}
	contentKeys = []string{"content", "value", "text", "utterance", "parts", "message", "body"}
)

// first returns the value of the first of the paths that v has.
func first(v gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if found := v.Get(path); found.Type != gjson.Null && found.Raw != `""` {
			return found
		}
	}
	return gjson.Result{}
}

// unwrap returns the message inside a line of a session's log, or else v.
func unwrap(v gjson.Result) gjson.Result {
	for _, key := range []string{"message", "data", "payload"} {
		if inner := v.Get(key); inner.IsObject() && first(inner, "role", "content", "call_id").Exists() {
			return inner
		}
	}
	return v
}

func speakerOf(v gjson.Result) string {
	message := unwrap(v)
	for _, key := range speakerKeys {
		if speaker := first(message, key); speaker.Exists() && speaker.Type != gjson.JSON {
			return speaker.String()
		}
	}
	if kind := v.Get("type").Str; isOneOf(kind, "human ai system tool") { // LangChain's.
		return kind
	}
	return ""
}

func isOneOf(word, words string) bool { return grid.Among(strings.ToLower(word), words) }

// IsAssistant reports whether a speaker is a language model.
func IsAssistant(speaker string) bool { return isOneOf(speaker, "assistant gpt chatgpt model ai") }

// IsPrompt reports whether a speaker, in a chat with a language model, gives its instructions.
func IsPrompt(speaker string) bool { return isOneOf(speaker, "system developer") }

// IsTool reports whether a speaker, in such a chat, gives a tool's result.
func IsTool(speaker string) bool {
	return isOneOf(speaker, "tool function observation function_response tool_response tool_result ipython")
}

// IsMessage reports whether v is an object with a speaker and words or tool calls.
func IsMessage(v gjson.Result) bool {
	if !v.IsObject() || speakerOf(v) == "" {
		return false
	}
	content := first(unwrap(v), append([]string{"tool_calls", "function_call"}, contentKeys...)...)
	return content.Type == gjson.String || content.Type == gjson.JSON
}

// IsReply reports whether v is a message of a language model.
func IsReply(v gjson.Result) bool { return IsMessage(v) && IsAssistant(speakerOf(v)) }

// IsChat reports whether a list holds messages, or pairs of a speaker and a text. In
// pairs, a speaker must come back, or the first must have a role's usual name.
func IsChat(list gjson.Result) bool {
	const mostWords = 3
	items, names := list.Array(), map[string]bool{}
	isOther := func(v gjson.Result) bool {
		names[v.Get("0").Raw] = true
		return !v.IsArray() || len(v.Array()) != 2 || len(strings.Fields(v.Get("0").String())) > mostWords
	}
	return list.IsArray() && (slices.ContainsFunc(items, IsMessage) || !slices.ContainsFunc(items, isOther) &&
		(len(names) < len(items) || isOneOf(list.Get("0.0").Str, "user human customer caller agent assistant system")))
}

// WithReply returns a logged request and response with the reply as the last of the
// request's messages, and reports whether v is such a record.
func WithReply(v gjson.Result) (gjson.Result, bool) {
	reply := v.Get("response.choices.0.message")
	if !reply.IsObject() {
		return v, false
	}
	messages := first(v, "request.messages", "messages")
	all := messages.Array()
	if !messages.IsArray() || len(all) == 0 {
		return v, false
	}
	if reflect.DeepEqual(all[len(all)-1].Value(), reply.Value()) { // Some loggers have added it.
		return v, true
	}
	end := messages.Index - v.Index + len(messages.Raw) - len("]")
	v.Raw = v.Raw[:end] + "," + reply.Raw + v.Raw[end:]
	return v, true
}

// A Reader reads the messages of one chat in order. Its zero value is ready.
type Reader struct {
	// tools has the name of each call by its id, and waiting has those of the
	// calls without a result, for results without an id.
	tools   map[string]string
	waiting []string
	turns   []turn
}

type turn struct {
	speaker, text string
	kind          grid.Kind
}

// Add gives t a row for each step of the next message, with the message's other keys.
func (r *Reader) Add(t *grid.Table, at grid.Place, v gjson.Result) {
	r.turns = r.turns[:0]
	if v.IsArray() {
		r.say(v.Get("0").String(), v.Get("1").String())
	} else {
		r.read(speakerOf(v), unwrap(v))
	}
	// The columns take their names from the first message.
	key := func(keys []string, usual string) string {
		i := slices.IndexFunc(keys, func(key string) bool { return v.Get(key).Exists() && !v.Get(key).IsObject() })
		return append([]string{usual}, keys...)[i+1]
	}
	if t.Text == nil && len(r.turns) > 0 {
		t.Text, t.Speaker = t.Column(key(contentKeys, "text"), "text", ""), t.Column(key(speakerKeys, "speaker"), "speaker", "")
	}
	for _, turn := range r.turns {
		if t.Say(at, turn.speaker, turn.text, turn.kind); v.IsObject() {
			t.SetObject("", v, t.Text.Name, t.Speaker.Name, "content", "message", "data", "payload", "tool_calls", "tool_call_id", "function_call", "toolUseResult")
		}
	}
}

func (r *Reader) read(speaker string, v gjson.Result) {
	switch content := first(v, contentKeys...); {
	case IsTool(speaker) && !content.Get("0.functionResponse").Exists() && content.Get("0.type").Str != "tool-result":
		r.result(v)
	case isOneOf(speaker, "function_call tool_call"):
		for _, call := range gjson.Parse(content.String()).Array() {
			r.call("gpt", call)
		}
	case speaker == "":
		r.part("assistant", v, false) // OpenAI's responses list calls and results beside the messages.
	default:
		if content.IsObject() && content.Get("parts").Exists() {
			content = content.Get("parts")
		}
		for _, part := range content.Array() {
			r.part(speaker, part, true)
		}
		// Data sets may have the list of calls as a string.
		for _, call := range gjson.Parse(first(v, "tool_calls", "function_call", "additional_kwargs.tool_calls").String()).Array() {
			r.call(speaker, call)
		}
	}
}

// part reads one part of a message's content. Pictures and a model's thinking are no steps.
func (r *Reader) part(speaker string, v gjson.Result, spoken bool) {
	kind := strings.ReplaceAll(v.Get("type").Str, "-", "_")
	switch {
	case !v.IsObject():
		r.words(speaker, v.String())
	case strings.HasSuffix(kind, "tool_result"), strings.HasSuffix(kind, "_call_output"):
		r.result(v)
	case strings.HasSuffix(kind, "tool_use"), strings.HasSuffix(kind, "_call"):
		r.call(speaker, v)
	case first(v, "functionCall", "function_call", "toolUse").Exists():
		r.call(speaker, first(v, "functionCall", "function_call", "toolUse"))
	case first(v, "functionResponse", "function_response", "toolResult").Exists():
		r.result(first(v, "functionResponse", "function_response", "toolResult"))
	case spoken && !isOneOf(kind, "thinking reasoning") && !v.Get("thought").Bool():
		r.words(speaker, first(v, "text.value", "text", "refusal").String())
	}
}

// tagged matches the thinking, calls and results that open models write within their text.
var tagged = grid.Pattern(`(?s)<think>.*?</think>|<(?:tool_call|functioncall)>(.*?)(?:</tool_call>|</functioncall>|$)|<tool_response>(.*?)</tool_response>`)

func (r *Reader) words(speaker, text string) {
	for (strings.Contains(text, "</t") || strings.Contains(text, "<functioncall>")) && !IsPrompt(speaker) {
		at := tagged().FindStringSubmatchIndex(text)
		if at == nil {
			break
		}
		r.say(speaker, text[:at[0]])
		if at[2] >= 0 {
			r.call(speaker, gjson.Parse(text[at[2]:at[3]]))
		} else if at[4] >= 0 {
			r.result(gjson.Parse(text[at[4]:at[5]]))
		}
		text = text[at[1]:]
	}
	r.say(speaker, text)
}

// say adds a turn, or goes on with the last if that was words of the same message.
func (r *Reader) say(speaker, text string) {
	switch n := len(r.turns); {
	case strings.TrimSpace(text) == "":
	case n > 0 && r.turns[n-1].kind == grid.Step:
		r.turns[n-1].text += " " + strings.TrimSpace(text)
	default:
		r.turns = append(r.turns, turn{speaker, strings.TrimSpace(text), grid.Step})
	}
}

func (r *Reader) call(speaker string, call gjson.Result) {
	name := cmp.Or(first(call, "function.name", "custom.name", "name", "toolName").String(), strings.TrimSuffix(call.Get("type").Str, "_call"), "tool")
	if r.tools == nil {
		r.tools = map[string]string{}
	}
	if id := first(call, "call_id", "toolUseId", "toolCallId", "id"); id.Exists() {
		r.tools[id.String()] = name
	}
	r.waiting = append(r.waiting, name)
	r.turns = append(r.turns, turn{speaker, name, grid.Activity})
}

func (r *Reader) result(v gjson.Result) {
	id := first(v, "tool_call_id", "tool_use_id", "call_id", "toolUseId", "toolCallId", "tool_call_ids.0").String()
	name := cmp.Or(r.tools[id], first(v, "name", "toolName").String())
	if i := slices.Index(r.waiting, name); i >= 0 {
		r.waiting = slices.Delete(r.waiting, i, i+1)
	} else if name == "" && len(r.waiting) > 0 {
		name, r.waiting = r.waiting[0], r.waiting[1:]
	}
	if failed(v) {
		r.turns = append(r.turns, turn{"tool", cmp.Or(name, "tool") + " failed", grid.Activity})
	}
}

// errorText matches the start of "Error: no such flight", "Error while saving", "Failed to connect",
// "ValueError: ..." and Python's traceback. In "Error rate is 2%" the word only names another noun.
var errorText = grid.Pattern(`^\W*(?:(?i:error(?: code| message)?(?: *(?:[^\pL _-]|- |$)| (?:\w+(?:ing|ed)|in|on|at|from|with|while|when|during)\b)|failed to\b)|` +
	`ERROR\b|[\w.]*(?:Error|Exception)[:(]|Traceback \(most|tool_use_error>)`)

// failed reports whether a tool's result is marked as an error, or else starts as one.
func failed(v gjson.Result) bool {
	if flag := first(v, "is_error", "isError"); flag.Exists() {
		return flag.Bool()
	}
	if !v.IsObject() {
		text := strings.TrimSpace(strings.TrimPrefix(v.String(), "<tool_response>"))
		if strings.HasPrefix(text, "{") {
			return failed(gjson.Parse(text))
		}
		const start = 200
		return errorText().MatchString(text[:min(start, len(text))])
	}
	if fault := v.Get("error"); v.Get("status").Str == "error" || v.Get("success").Type == gjson.False ||
		fault.Type == gjson.True || fault.Str != "" || len(fault.Map()) > 0 {
		return true
	}
	inner := first(v, "content.0.text", "content", "value", "output", "response", "result", "text")
	return inner.Exists() && !inner.IsArray() && failed(inner)
}
