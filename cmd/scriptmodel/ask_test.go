//go:build unix

package main_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
)

// byGold answers a prompt about the coffee example with its gold labels.
func byGold(prompt string) string {
	c, _ := datasets.Coffee.Load()
	steps := c.Table()
	reply := regexp.MustCompile(`"round": "[^"]+"`).FindString(prompt)
	for line := range strings.Lines(prompt) {
		var q struct {
			Number int
			Step   string
		}
		if json.Unmarshal([]byte(line), &q) == nil && q.Number > 0 {
			name := fmt.Sprintf("stage %d | It is one.", q.Number)
			if at := slices.Index(steps.Col("text").Records(), q.Step); at >= 0 {
				name = steps.Col("gold").Records()[at]
			}
			reply += fmt.Sprintf("\n\"%d\": %q,", q.Number, name)
		}
	}
	return reply
}

func TestAskThroughAServerAndThroughAChatWindow(t *testing.T) {
	const key = "sk-not-to-be-seen"
	fit, out := t.TempDir(), t.TempDir()
	succeeds(t, command("fit", "--example", "coffee", "--out", fit))
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []struct{ Content string } }
		if requests.Add(1); json.NewDecoder(r.Body).Decode(&request) != nil || r.Header.Get("Authorization") != "Bearer "+key {
			http.Error(w, "no", http.StatusUnauthorized)
			return
		}
		content, _ := json.Marshal(byGold(request.Messages[0].Content))
		_, _ = fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}}]}`, content)
	}))
	defer server.Close()
	online := []string{"ask", fit, "--url", server.URL, "--model", "simple", "--budget", "50", "--out", out}
	t.Setenv("OPENAI_API_KEY", "")
	fails(t, command(online...), "OPENAI_API_KEY", "not changed")
	if _, err := os.Stat(filepath.Join(out, "model.scriptmodel")); err == nil {
		t.Error("a failed run wrote a script")
	}
	t.Setenv("OPENAI_API_KEY", key)
	first := succeeds(t, command(online...))
	mentions(t, first.stderr, server.URL, "50 of 50 steps", "tokens")
	mentions(t, read(t, out, "events.csv"), "simple (model-labelled)")
	paid := requests.Load()
	succeeds(t, command(online...))
	if all := fmt.Sprintf("%s %s %s", first.stdout, first.stderr, snapshot(t, out)); strings.Contains(all, key) || requests.Load() != paid {
		t.Error("the key was shown, or an answer was paid for twice")
	}

	reply := file(t, "reply.txt", "\ufeff"+byGold(succeeds(t, command("ask", fit, "--paste", "--budget", "40")).stdout))
	mentions(t, succeeds(t, command("ask", fit, "--reply", reply, "--out", out)).stderr, "changed their event")
	fails(t, command("ask", out, "--reply", reply, "--out", t.TempDir()), "reply.txt", "another fit")
	fails(t, command("ask", fit, "--out", out), "no default server")
}
