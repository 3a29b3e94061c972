package ask

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

func TestAReplyIsReadAsChatWindowsWriteIt(t *testing.T) {
	prompt := must(Prompt(coffee(), 60))
	code, pairs := roundCode.FindString(prompt), regexp.MustCompile(`(?m)^\{?"(\d+)": "(.*)"[,}]$`)
	answers := replyTo(prompt, expert)
	plain := `{"round": "` + code + `", ` + answers[1:]
	want := must(Reply(coffee(), "", plain))
	if eventsF1(want) <= eventsF1(coffee()) {
		t.Errorf("F1 went from %.3f to %.3f", eventsF1(coffee()), eventsF1(want))
	}
	mentionsAll(t, want.Events().Col("named_by").Records(), "a chat model", "model-labelled")
	for _, reply := range []string{
		"Here you go:\r\n```json\r\n" + strings.ReplaceAll(plain, "\n", "\r\n") + "\r\n```",
		strings.ReplaceAll(plain, ": ", ":\u00a0"),
		code + "\n" + pairs.ReplaceAllString(answers, "“$1”: “$2”,"),
		code + "\n" + pairs.ReplaceAllString(answers, "'$1': '$2',"),
		"Round " + code + "\n\n" + pairs.ReplaceAllString(answers, "$1. **$2**"),
		code + "\n| Step | Event |\n|---|---|\n" + pairs.ReplaceAllString(answers, "| $1 | $2 |"),
		strings.Replace(plain, `"30": `, "\"30\": \"to bo\n\ncontinue\n\n\"30\": ", 1),
	} {
		if got, err := Reply(coffee(), "", reply); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("another script, or the error %v, from\n%.200s", err, reply)
		}
	}
	for _, c := range []struct {
		fit         *scriptmodel.Result
		reply, want string
	}{
		{want, plain, "another fit"},
		{coffee(), prompt + plain, "only the model's reply"},
		{coffee(), plain[:len(plain)/4], "of 60 steps"},
		{coffee(), code + replyTo(prompt, func(item) string { return "boil" }), "chance"},
	} {
		_, err := Reply(c.fit, "", c.reply)
		mentionsAll(t, err, c.want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("{\"1\": \"boil\\n\\u001b\", \"3\": \"x\"}\n2. pour")
	f.Fuzz(func(t *testing.T, reply string) {
		for _, answer := range parse(completion{text: reply}, 2) {
			if strings.ContainsAny(answer, "\n\x1b") {
				t.Errorf("%q", answer)
			}
		}
	})
}
