package ask

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// coffee is a fit of the bundled example, with ids and a column that must stay private.
var coffee = sync.OnceValue(func() *scriptmodel.Result {
	c := must(datasets.Coffee.Load())
	c.Columns = []corpus.Column{{Name: "diagnosis", Kept: true}}
	for d := range c.ESDs {
		c.ESDs[d].ID = fmt.Sprintf("private-id-%d", d)
		c.ESDs[d].Values = []string{"private-diagnosis"}
	}
	return must(scriptmodel.Fit(context.Background(), c, scriptmodel.Default()))
})

// itemsIn returns the numbered lines of a prompt.
func itemsIn(prompt string) (items []item) {
	for line := range strings.Lines(prompt) {
		if it := (item{}); json.Unmarshal([]byte(line), &it) == nil && it.Number > 0 {
			items = append(items, it)
		}
	}
	return items
}

// expert plays a model that knows the example's gold labels.
func expert(it item) string {
	if it.Step == "" {
		return fmt.Sprintf("Stage: %s | It is about %s.", it.Name, it.Name)
	}
	for _, esd := range coffee().Corpus().ESDs {
		for _, step := range esd.Steps {
			if clipped(step.Text, longestText) == it.Step && step.Gold != "" {
				return "to " + step.Gold
			}
		}
	}
	return "none"
}

func replyTo(prompt string, answer func(item) string) string {
	var pairs []string
	for _, it := range itemsIn(prompt) {
		pairs = append(pairs, fmt.Sprintf("%q: %s", strconv.Itoa(it.Number), must(json.Marshal(answer(it)))))
	}
	return "{" + strings.Join(pairs, ",\n") + "}"
}

// A call is one request to the mock server.
type call struct {
	http.ResponseWriter
	request      *http.Request
	number       int // from 1
	body, prompt string
}

func (c call) complete(message map[string]any, finish string) {
	_ = json.NewEncoder(c).Encode(map[string]any{
		"choices": []any{map[string]any{"message": message, "finish_reason": finish}},
		"usage":   map[string]int{"prompt_tokens": 100, "completion_tokens": 10},
	})
}

func (c call) say(text string) { c.complete(map[string]any{"content": text, "refusal": nil}, "stop") }

func (c call) answer() { c.say(replyTo(c.prompt, expert)) }

func (c call) fail(status int, message string, header ...string) {
	for i := 0; i < len(header); i += 2 {
		c.Header().Set(header[i], header[i+1])
	}
	c.WriteHeader(status)
	_ = json.NewEncoder(c).Encode(map[string]any{"error": map[string]string{"message": message}})
}

// A mock is a server on loopback, with the options that lead to it.
type mock struct {
	Options
	mu    sync.Mutex
	calls []call
	said  string
}

func serve(t *testing.T, handle func(call)) *mock {
	m := &mock{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body := must(io.ReadAll(r.Body))
		var request struct{ Messages []struct{ Content string } }
		if err := json.Unmarshal(body, &request); err != nil || r.URL.Path != "/v1/chat/completions" || r.Method != http.MethodPost {
			t.Errorf("%s %s: %v", r.Method, r.URL, err)
			return
		}
		m.mu.Lock()
		defer m.mu.Unlock()
		m.calls = append(m.calls, call{w, r, len(m.calls) + 1, string(body), request.Messages[0].Content})
		handle(m.calls[len(m.calls)-1])
	}))
	t.Cleanup(server.Close)
	m.Options = Options{URL: server.URL + "/v1/", Model: "mock", Budget: 50, Cache: filepath.Join(t.TempDir(), "cache.json")}
	m.Progress = func(line string) { m.said += line + "\n" }
	return m
}

// stepsAsked counts the steps in the requests from one on.
func (m *mock) stepsAsked(from int) (n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, c := range m.calls[from:] {
		n += strings.Count(c.prompt, `"step":`)
	}
	return n
}

func mentionsAll(t *testing.T, text any, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(fmt.Sprint(text), phrase) {
			t.Errorf("%q is missing from: %v", phrase, text)
		}
	}
}

func eventsF1(r *scriptmodel.Result) float64 { return r.Metrics().Col("f1").Float()[0] }
