package corpus_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	booking = "1: user/Book it | assistant/One moment | assistant/<find> | assistant/<book> | tool/<book failed> | assistant/Sorry"
	openAI  = `[{"role": "system", "content": "Be kind."}, {"role": "user", "name": "ann", "content": [{"type": "text", "text": "Book"}, {"type": "image_url"}, {"type": "text", "text": "it"}]},
		{"role": "assistant", "content": "One moment", "tool_calls": [{"id": "a", "function": {"name": "find"}}, {"id": "b", "function": {"name": "book"}}]},
		{"role": "tool", "tool_call_id": "b", "content": "Error: full"}, {"role": "tool", "tool_call_id": "a", "content": "{\"error\": null, \"errors\": 0}"},
		{"role": "assistant", "content": "Sorry"}]`
	response = `"response": {"choices": [{"message": {"role": "assistant", "content": "yes?"}}]}`
	hello    = "1: a/hi | b/yes? | a/tea"
)

var chatReadings = []reading{
	{name: "OpenAI", content: `{"messages": ` + openAI + `, "tools": [{"type": "function"}]}`, want: booking},
	{name: "a request and its response", content: `{"request": {"messages": [{"role": "user", "content": "hi"}]}, ` + response + `}`, want: "1: user/hi | assistant/yes?"},
	{name: "a log of requests", want: "1: user/hi | assistant/yes?\n2: user/tea | assistant/yes?", content: `{"messages": [{"role": "user", "content": "hi"}], ` + response + `}
		{` + response + `, "messages": [{"role": "user", "content": "tea"}, {"role": "assistant", "content": "yes?"}]}`},
	{name: "a bare list", content: openAI, want: booking},
	{name: "a list of lists", content: "[" + openAI + "," + openAI + "]", want: booking + "\n2" + booking[1:]},
	{name: "deep in a run", content: `{"data": [{"text": "x y", "request": {"input": ` + openAI + `}}]}`, want: booking},
	{name: "Anthropic", want: booking, content: `{"system": "Be kind.", "messages": [{"role": "user", "content": "Book it"},
		{"role": "assistant", "content": [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "One moment"},
			{"type": "tool_use", "id": "a", "name": "find"}, {"type": "tool_use", "id": "b", "name": "book"}]},
		{"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "is_error": false, "content": "Error codes: none"},
			{"type": "tool_result", "tool_use_id": "b", "is_error": true, "content": "full"}]}, {"role": "assistant", "content": "Sorry"}]}`},
	{name: "OpenAI's responses", want: booking, content: `{"input": [{"role": "developer", "content": "Be kind."}, {"role": "user", "content": "Book it"}, {"type": "reasoning"},
		{"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "One moment"}]},
		{"type": "function_call", "call_id": "a", "name": "find"}, {"type": "function_call", "call_id": "b", "name": "book"},
		{"type": "function_call_output", "call_id": "b", "output": "{\"error\": \"full\"}"}, {"role": "assistant", "content": "Sorry"}]}`},
	{name: "Gemini", want: strings.ReplaceAll(booking, "assistant", "model"), content: `{"contents": [{"role": "user", "parts": [{"text": "Book it"}]},
		{"role": "model", "parts": [{"text": "One moment"}, {"functionCall": {"name": "find"}}, {"functionCall": {"name": "book"}}]},
		{"role": "user", "parts": [{"functionResponse": {"name": "book", "response": {"error": "full"}}}]}, {"role": "model", "parts": [{"text": "Sorry"}]}]}`},
	{name: "LangChain", want: strings.NewReplacer("assistant", "ai", "user", "human").Replace(booking), content: `[[{"type": "human", "data": {"content": "Book it"}},
		{"type": "ai", "data": {"content": "One moment", "tool_calls": [{"name": "find", "id": "a"}, {"name": "book", "id": "b"}]}},
		{"type": "tool", "data": {"content": "full", "tool_call_id": "b", "status": "error"}}, {"type": "ai", "data": {"content": "Sorry"}}]]`},
	{name: "ShareGPT", want: strings.NewReplacer("assistant", "gpt", "user", "human").Replace(booking), content: `[{"conversations": [{"from": "system", "value": "Use <tool_call>x</tool_call>."},
		{"from": "human", "value": "Book it"}, {"from": "gpt", "value": "<think>hm</think>One moment <tool_call>{\"name\": \"find\"}</tool_call>"},
		{"from": "tool", "value": "<tool_response>[]</tool_response>"}, {"from": "function_call", "value": "{\"name\": \"book\"}"},
		{"from": "observation", "value": "ValueError: full"}, {"from": "gpt", "value": "Sorry"}]}]`},
	{name: "a session's log", want: "s: user/hi | assistant/<find> | tool/<find failed>", content: `{"type": "summary", "summary": "x"}
		{"sessionId": "s", "uuid": "1", "message": {"role": "user", "content": "hi"}}
		{"sessionId": "s", "uuid": "2", "message": {"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "find"}]}}
		{"sessionId": "s", "uuid": "3", "message": {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "a", "is_error": true}]}}`},
	{name: "a message a line", want: "7: user/hi | assistant/yes?\n8: user/tea", content: `{"id": 1, "conversation_id": 7, "role": "user", "content": "hi"}
		{"id": 2, "conversation_id": 8, "role": "user", "content": "tea"} {"id": 3, "conversation_id": 7, "role": "assistant", "content": "yes?"}`},
	{name: "messages with ids", content: `[{"id": 1, "role": "user", "content": "hi"}, {"id": 2, "role": "assistant", "content": "yes?"}]`, want: "1: user/hi | assistant/yes?"},
	{name: "keyed by id", content: `{"x": [{"speaker": "a", "text": "hi"}, {"speaker": "b", "text": "yes?"}], "y": [{"speaker": "a", "text": "tea"}]}`, want: "x: a/hi | b/yes?\ny: a/tea"},
	{name: "pairs", content: `[{"turns": [["a", "hi"], ["b", "yes?"], ["a", "tea"]]}]`, want: hello},
	{name: "short pairs", content: `[{"turns": [["Agent", "hi"], ["Ann", "yes?"]]}]`, want: "1: Agent/hi | Ann/yes?"},
	{name: "names in strings", content: `[{"dialogue": ["a: hi", "b: yes?", "a: tea"]}]`, want: hello},
	{name: "lists side by side", content: `[{"turns": {"speaker": ["a", "b", "a"], "utterance": ["hi", "yes?", "tea"]}}]`, want: hello},
	{name: "the system as a party", want: "1: USER/hi | SYSTEM/yes?",
		content: `[{"turns": [{"speaker": "USER", "utterance": "hi", "frames": []}, {"speaker": "SYSTEM", "utterance": "yes?"}]}]`},
	{name: "another speaker", input: corpus.Input{SpeakerColumn: "name"}, want: "1: a/hi | b/yes?",
		content: `{"messages": [{"role": "system", "content": "x"}, {"role": "user", "name": "a", "content": "hi"}, {"role": "assistant", "name": "b", "content": "yes?"}]}`},
	{name: "a task for each run", want: "1: a\n2: b\n3: c", note: "every write-up has one step",
		content: `{"task": "x", "steps": ["a"]} {"task": "y", "steps": ["b"]} {"task": "z", "steps": ["c"]}`},
	{name: "paths", content: `[{"meta": {"id": "k"}, "log": {"calls": [{"fn": {"name": "a"}, "name": "x"}, {"fn": {"name": "b"}, "name": "y"}]}}]`,
		input: corpus.Input{ESDColumn: "meta.id", TextColumn: "log.calls.fn.name"}, want: "k: a | b"},
	{name: "a long message", content: `[{"role": "user", "content": "hi"}, {"role": "assistant", "content": "` + strings.Repeat("é", 6000) + `"}]`,
		want: "1: user/hi | assistant/" + strings.Repeat("é", 5000), note: "kept the first 10000 bytes"},
	{name: "Slack", want: "1700000001.1: a/hi | b/yes?", note: "outside any thread (thread_ts) (2 times)", content: `[
		{"type": "message", "subtype": "channel_join", "user": "a", "text": "joined", "ts": "1700000000.1"}, {"type": "message", "user": "c", "text": "lunch", "ts": "1700000000.2"},
		{"type": "message", "user": "b", "text": "yes?", "ts": "1700000002.1", "thread_ts": "1700000001.1"},
		{"type": "message", "user": "a", "text": "hi", "ts": "1700000001.1", "thread_ts": "1700000001.1"}]`},
	{name: "newest first", want: "1: a/hi | b/yes?",
		content: `{"messages": [{"sender_name": "b", "timestamp_ms": 1700000002000, "content": "yes?"}, {"sender_name": "a", "timestamp_ms": 1700000001000, "content": "hi"}]}`},
	{name: "Whisper", content: `{"text": "a b", "segments": [{"id": 0, "start": 0, "text": " a"}, {"id": 1, "start": 2, "text": " b"}]}`, want: "1: a | b"},
	{name: "pandas' index", content: `{"columns": ["text"], "index": ["x", "x", "y"], "data": [["a"], ["b"], ["c"]]}`, want: "x: a | b\ny: c"},
	{name: "authors as objects", content: `{"messages": [{"author": {"name": "a"}, "content": "hi"}, {"author": {"name": "b"}, "content": "yes?"}]}`, want: "1: a/hi | b/yes?"},
	{name: "calls as text", want: "1: user/hi | assistant/<find> | tool/<find failed> | assistant/<book>", content: `[{"role": "user", "content": "hi"},
		{"role": "assistant", "tool_calls": "[{\"name\": \"find\"}]"}, {"role": "tool", "content": "Failed to connect"},
		{"role": "assistant", "content": "<functioncall> {\"name\": \"book\"}"}]`},
	{name: "results that speak of errors", want: "1: assistant/<a> | assistant/<b> | assistant/<c> | assistant/<d> | assistant/<e> | tool/<d failed> | tool/<e failed>",
		content: `[{"role": "assistant", "tool_calls": [{"name": "a"}, {"name": "b"}, {"name": "c"}, {"name": "d"}, {"name": "e"}]},
		{"role": "tool", "content": "Error rate is 0.2%"}, {"role": "tool", "content": "Error budget: 40% left"}, {"role": "tool", "content": "error-free"},
		{"role": "tool", "content": "Error executing tool d"}, {"role": "tool", "content": "Error code: 429"}]`},

	{name: "unknown keys in a list", fault: "--text-column log.said", content: `{"log": [{"who": "a", "said": "hi"}]} {"log": [{"who": "b", "said": "tea"}]}`},
	{name: "two chats in a row", fault: "--text-column rejected",
		content: `{"id": 1, "chosen": [{"role": "user", "content": "a"}], "rejected": [{"role": "user", "content": "b"}]}`},
	{name: "ChatGPT", content: `[{"mapping": {"a": {"message": null, "children": []}}}]`, fault: "ChatGPT's export"},
	{name: "pairs of question and answer", content: `[{"turns": [["hi", "yes?"], ["tea", "here"]]}]`, fault: "a step is a list"},
}

func TestChats(t *testing.T) { checkReadings(t, "chat.json", chatReadings) }

func TestARunsOwnKeysAreColumns(t *testing.T) {
	run := `{"task_id": 4, "info": {"reward": %d}, "traj": ` + openAI + "}\n"
	c := read(t, corpus.Input{GroupColumn: "info.reward"}, "runs.jsonl", fmt.Sprintf(run+run, 0, 1))
	if got := fmt.Sprint(must(c.Groups("task_id")), must(c.Groups("info.reward"))); got != "[4 4] [0 1]" {
		t.Errorf("got %s", got)
	}
}

const (
	annAndBob = "1: Ann Lee/hi there | Bob/yes? | Ann Lee/tea"
	unspoken  = "no speaker said"
)

var talkReadings = []reading{
	{name: "names", content: "Ann Lee: hi\nthere\nBob: yes?\nAnn Lee: tea\n", want: annAndBob},
	{name: "a blank line after each turn", content: "Ann Lee: hi\n\nthere\n\nBob: yes?\n\nAnn Lee: tea\n", want: annAndBob},
	{name: "several talks", content: "a: hi\nb: yes?\na: tea\n\na: hi\nb: yes?\na: tea\n", want: hello + "\n2" + hello[1:]},
	{name: "headed talks", content: "Call 1\n\na: hi\n\nb: yes?\n\na: tea\n\nCall 2:\n\na: hi\n\nb: yes?\n\na: tea\n", want: hello + "\n2" + hello[1:], note: unspoken},
	{name: "times", content: "Interview with Ann\n\n[00:01] Ann Lee: hi there\n[00:07] Bob: yes?\nAnn Lee (0:09): tea\n", want: annAndBob, note: unspoken},
	{name: "names above the words", content: "Ann Lee:\nhi there\n\nBob:\nyes?\n\nAnn Lee:\ntea\n", want: annAndBob},
	{name: "Otter", content: "Ann Lee  0:00\nhi\nthere\n\nBob  0:07\nyes?\n\nAnn Lee  1:00:14\ntea\n", want: annAndBob},
	{name: "Chinese", content: "顾客：你好\n客服：您好\n顾客：要茶\n", want: "1: 顾客/你好 | 客服/您好 | 顾客/要茶"},
	{name: "numbered turns", content: "1. a: hi\n2. b: yes?\n3. a: tea\n", want: hello},
	{name: "IRC", content: "[10:00] <a> hi\n[10:01] <b> yes?\n[10:01] <a> tea\n", want: hello},
	{name: "WhatsApp for Android", want: annAndBob, note: "day and month are ambiguous", content: "1/2/24, 9:59\u202fPM - Messages are end-to-end encrypted.\n" +
		"1/2/24, 10:00\u202fPM - Ann Lee: hi\n\nthere\n1/2/24, 10:01\u202fPM - Bob: <Media omitted>\n1/2/24, 10:01\u202fPM - Bob: yes?\n1/3/24, 8:00\u202fAM - Ann Lee: tea\n"},
	{name: "WhatsApp for iOS", want: annAndBob, note: "without text", content: "[21.03.24, 10:00:00] Ann Lee: hi there\n\u200e[21.03.24, 10:00:05] Bob: \u200eimage omitted\n" +
		"[21.03.24, 10:00:09] Bob: yes? \u200e<This message was edited>\n[21.03.24, 10:01:00] Ann Lee: tea\n"},
	{name: "TalkBank", want: "1: CHI/more tea . | MOT/here it is .", note: unspoken,
		content: "@UTF8\n@Begin\n@Participants:\tCHI Child,\n\tMOT Mother\n*CHI:\t&-um more [!] tea . \x151_9\x15\n%mor:\tqn|more\n\tn|tea .\n*MOT:\there it\n\tis .\n@End\n"},
	{name: "a pattern", input: corpus.Input{Pattern: `^(?P<time>\S+ \S+) \w+ \[(?P<case>\w+)\] (?P<text>.*)`}, want: "x: a | b\ny: c", note: "does not match",
		content: "2024-03-01 10:00:02 INFO [x] b\n\tat main.go\n2024-03-01 10:00:00 INFO [y] c\n2024-03-01 10:00:01 WARN [x] a\n"},
	{name: "a pattern without ids", input: corpus.Input{Pattern: `(?P<speaker>\w) says (?P<text>.*)`}, content: "a says hi\nb says yes?\n\na says tea\n", want: "1: a/hi | b/yes?\n2: a/tea"},
	{name: "short talks", content: "a: hi\nb: yes?\n\na: tea\nb: here\n", want: "1: a/hi | b/yes?\n2: a/tea | b/here"},
	{name: "a video's transcript", content: "0:00\na\n0:03\nb\n1:00:07\nc\n", want: "1: a | b | c"},
	{name: "writers are no speakers", content: "Ann: a\nb\n\nBob: c\nd\n", want: "1: Ann: a | b\n2: Bob: c | d"},
	{name: "steps with colons", content: "a\nb\nFirst: c\nd\n\na\nOptional: b\nc\n\na\nFirst: b\nOptional: c\nd\n",
		want: "1: a | b | First: c | d\n2: a | Optional: b | c\n3: a | First: b | Optional: c | d"},
	{name: "nor are they above lists", content: "Ann:\na\nb\nc\n\nBob:\nd\ne\n\nAnn:\nf\ng\n", want: twoLists + "\n3: f | g", note: skipped},

	{name: "a log without a pattern", content: "2024-03-01 10:00:02,123 INFO start\n2024-03-01 10:00:03,456 INFO stop\n", fault: "--pattern"},
	{name: "a web server's log", fault: "--pattern", content: `10.0.0.1 - - [01/Mar/2024:10:00:00 +0000] "GET /home" 200
10.0.0.1 - - [01/Mar/2024:10:00:05 +0000] "GET /cart" 200`},
	{name: "a pattern without names", input: corpus.Input{Pattern: `(.*)`}, content: "a", fault: "needs a named group"},
	{name: "a bad pattern", input: corpus.Input{Pattern: `(`}, content: "a", fault: "the pattern cannot be read"},
	{name: "a pattern for another file", input: corpus.Input{Pattern: `x(?P<text>.*)`}, content: "a", fault: "matches no line"},
}

func TestTranscripts(t *testing.T) { checkReadings(t, "talk.txt", talkReadings) }
