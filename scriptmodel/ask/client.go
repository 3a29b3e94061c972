package ask

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// The waits and the rules for retrying are those of OpenAI's own library. It
// tries three times, which is too few for a local server that is loading its model.
const (
	requestTimeout                   = 10 * time.Minute
	firstWait, longestWait, mostWait = 500 * time.Millisecond, 8 * time.Second, 2 * time.Minute
	tries                            = 6

	// replyTokens leaves a reasoning model room to think, and stops one that rambles.
	replyTokens   = 8192
	maxReplyBytes = 4 << 20
	keyVariable   = "OPENAI_API_KEY"
)

// A client sends chat completions to one server.
type client struct {
	endpoint   *url.URL
	model, key string
	// optional names the request's parameters that the server has not refused.
	optional       []string
	sent, received int // tokens
	say            func(format string, args ...any)
}

// A completion is the text of a reply. Trouble, if not empty, says why it may
// lack answers that a shorter request would get.
type completion struct{ text, trouble string }

func newClient(address, model string, say func(string, ...any)) (*client, error) {
	endpoint, err := url.Parse(strings.TrimSpace(address))
	switch {
	case err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https":
		return nil, errors.New("give the server's URL with its scheme, such as http://localhost:11434/v1")
	case strings.TrimSpace(model) == "":
		return nil, errors.New("name the model to ask")
	}
	base := strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), "/chat/completions")
	endpoint.Path = cmp.Or(base, "/v1") + "/chat/completions"
	return &client{
		endpoint: endpoint, model: model, key: strings.TrimSpace(os.Getenv(keyVariable)), say: say,
		optional: []string{"response_format", "max_completion_tokens", "temperature"},
	}, nil
}

// address leaves out the parts of the URL that may hold a secret.
func (c *client) address() string {
	return c.endpoint.Scheme + "://" + c.endpoint.Host + c.endpoint.Path
}

// complete asks for a JSON object with a string under each key.
func (c *client) complete(ctx context.Context, prompt string, keys []string) (completion, error) {
	for try := 1; ; {
		response, body, err := c.post(ctx, c.request(prompt, keys)) //nolint:bodyclose // post has closed it.
		wait, again := backoff(try), !errors.Is(err, context.DeadlineExceeded)
		if err == nil {
			if response.StatusCode == http.StatusOK {
				return c.read(body)
			}
			message, refused := messageOf(body), slices.Contains([]int{400, 413, 422, 501}, response.StatusCode)
			named := slices.IndexFunc(c.optional, func(name string) bool { return strings.Contains(string(body), name) })
			switch {
			case refused && named < 0 && (response.StatusCode == http.StatusRequestEntityTooLarge || mentions(body, "context", "content_filter")):
				return completion{trouble: "the server said: " + message}, nil
			case (refused || response.StatusCode == http.StatusInternalServerError && named >= 0) && len(c.optional) > 0:
				at := max(named, 0)
				c.say("The server refused the request; trying without %s.", c.optional[at])
				c.optional = slices.Delete(c.optional, at, at+1)
				continue
			case response.StatusCode == http.StatusUnauthorized: // Some servers quote a part of the key.
				message = "set " + keyVariable + " to a key that it accepts"
			}
			err = fmt.Errorf("it answered %d %s: %s", response.StatusCode, http.StatusText(response.StatusCode), message)
			wait, again = cmp.Or(retryAfter(response.Header), wait), shouldRetry(response) && !mentions(body, "insufficient_quota")
		}
		switch {
		case ctx.Err() != nil:
			return completion{}, ctx.Err()
		case wait > mostWait:
			return completion{}, fmt.Errorf("%s: %w; try again in %v", c.address(), err, wait.Round(time.Second))
		case !again || try == tries:
			return completion{}, fmt.Errorf("%s: %w", c.address(), err)
		}
		c.say("Trying again in %.1f s, since %v", wait.Seconds(), err)
		select {
		case <-time.After(wait):
			try++
		case <-ctx.Done():
			return completion{}, ctx.Err()
		}
	}
}

// request has one message, since some models take no system message.
func (c *client) request(prompt string, keys []string) map[string]any {
	properties := map[string]any{}
	for _, key := range keys {
		properties[key] = map[string]string{"type": "string"}
	}
	schema := map[string]any{"type": "object", "properties": properties, "required": keys, "additionalProperties": false}
	values := map[string]any{
		"response_format":       map[string]any{"type": "json_schema", "json_schema": map[string]any{"name": "answers", "strict": true, "schema": schema}},
		"max_completion_tokens": replyTokens, "temperature": 0,
	}
	request := map[string]any{"model": c.model, "stream": false, "messages": []map[string]string{{"role": "user", "content": prompt}}}
	for _, name := range c.optional {
		request[name] = values[name]
	}
	return request
}

func (c *client) post(ctx context.Context, payload any) (*http.Response, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	data, _ := json.Marshal(payload) // It holds only strings, numbers and maps.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(data))
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	// A redirect would send the text to an address that the user was not told.
	direct := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := direct.Do(request)
	if err != nil {
		return nil, nil, errors.Unwrap(err) // The outer error quotes the whole URL.
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	body, err := disk.ReadAll(response.Body, maxReplyBytes)
	const shortestSecret = 9 // Local servers are given dummy keys such as "none".
	if len(c.key) >= shortestSecret {
		body = bytes.ReplaceAll(body, []byte(c.key), []byte("(the key)"))
	}
	return response, body, err
}

func (c *client) read(body []byte) (completion, error) {
	var reply struct {
		Choices []struct {
			Message struct{ Content, Refusal string }
			Finish  string `json:"finish_reason"`
		}
		Usage struct {
			Sent     int `json:"prompt_tokens"`
			Received int `json:"completion_tokens"`
		}
	}
	if err := json.Unmarshal(body, &reply); err != nil || len(reply.Choices) == 0 {
		return completion{}, fmt.Errorf("%s did not answer with a chat completion, but with: %s", c.address(), messageOf(body))
	}
	c.sent, c.received = c.sent+reply.Usage.Sent, c.received+reply.Usage.Received
	switch choice := reply.Choices[0]; {
	case choice.Message.Refusal != "" || choice.Finish == "content_filter":
		return completion{trouble: "the model refused: " + clipped(cmp.Or(choice.Message.Refusal, "its content filter stopped it"), longestText)}, nil
	case choice.Finish == "length":
		return completion{choice.Message.Content, "the reply was cut at the model's limit of tokens"}, nil
	default:
		return completion{text: choice.Message.Content}, nil
	}
}

// messageOf returns the message of an error in OpenAI's form, or else the body's start.
func messageOf(body []byte) string {
	var reply struct{ Error struct{ Message string } }
	_ = json.Unmarshal(body, &reply)
	return clipped(cmp.Or(reply.Error.Message, string(body), "nothing"), longestText)
}

func mentions(body []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(body, []byte(word)) })
}

func shouldRetry(response *http.Response) bool {
	if told, err := strconv.ParseBool(response.Header.Get("X-Should-Retry")); err == nil {
		return told
	}
	return response.StatusCode >= 500 || slices.Contains([]int{408, 409, 429}, response.StatusCode)
}

// retryAfter returns the wait that a server asks for, or 0 if it names none.
func retryAfter(header http.Header) time.Duration {
	seconds, _ := strconv.ParseFloat(header.Get("Retry-After"), 64) // It is 0 for a date.
	if milliseconds, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = milliseconds / 1000
	} else if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		seconds = time.Until(date).Seconds()
	}
	if !(seconds > 0) {
		return 0
	}
	return time.Duration(min(seconds, 1e6) * float64(time.Second))
}

// backoff doubles with each try, less up to a quarter so that clients fall out of step.
func backoff(try int) time.Duration {
	wait := min(firstWait<<(try-1), longestWait)
	return wait - rand.N(wait/4)
}
