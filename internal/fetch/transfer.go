package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// The retries are those of huggingface_hub 1.32 (http_backoff and http_get): five,
// after waits that double from one second to eight, and five more whenever data came.
const (
	maxTries = 6
	// A server that asks for a longer wait is left alone. The hub's limits last five minutes.
	maxWait = 6 * time.Minute
	// maxBytes bounds what a wrong server can make us hold in memory.
	maxBytes = 64 << 20
)

// Tests shorten these.
var (
	firstWait  = time.Second
	maxSilence = time.Minute
)

var (
	errTryLater     = errors.New("try again")
	errSilent       = errors.New("timed out: the server fell silent")
	passingStatuses = []int{408, 429, 500, 502, 503, 504}
	// usedUp matches a RateLimit header with no requests left, and finds the seconds to wait.
	usedUp = regexp.MustCompile(`;\s*r\s*=\s*0\s*;\s*t\s*=\s*(\d+)`)
)

// A transfer gathers one file over as many requests as it takes.
type transfer struct {
	file    File
	address string
	data    []byte
	// failures counts the requests in a row that brought no data.
	failures int
	waits    backoff.ExponentialBackOff
}

func get(ctx context.Context, file File, address string) ([]byte, error) {
	t := transfer{file: file, address: address}
	t.waits = backoff.ExponentialBackOff{InitialInterval: firstWait, Multiplier: 2, MaxInterval: 8 * firstWait}
	return backoff.Retry(ctx, func() ([]byte, error) {
		err := t.request(ctx)
		if t.failures++; err != nil && t.failures == maxTries {
			return nil, backoff.Permanent(fmt.Errorf("%w; %w later", err, errTryLater))
		}
		return t.data, err
	}, backoff.WithBackOff(&t.waits), backoff.WithMaxElapsedTime(0))
}

// request asks for the rest of the file.
func (t *transfer) request(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(maxSilence, func() { cancel(errSilent) })
	defer silence.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, t.address, nil)
	if err != nil {
		return backoff.Permanent(err)
	}
	if len(t.data) > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", len(t.data)))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		if len(t.data) == 0 && !wasCut(err) {
			return backoff.Permanent(err) // With a wrong address or no network, waiting is no help.
		}
		return err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	repeated := 0
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK: // A server may ignore the range.
		repeated = len(t.data)
	case http.StatusRequestedRangeNotSatisfiable: // The cut came after the last byte.
		return nil
	default:
		return refusal(response)
	}
	limit := max(maxBytes, t.file.Size)
	for buffer := make([]byte, 1<<16); err == nil; silence.Reset(maxSilence) {
		var n int
		if n, err = response.Body.Read(buffer); n > repeated {
			t.add(buffer[repeated:n])
		}
		if repeated = max(0, repeated-n); int64(len(t.data)) > limit {
			return backoff.Permanent(fmt.Errorf("%s sent more than %d MiB", request.URL.Redacted(), limit>>20))
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (t *transfer) add(data []byte) {
	t.data, t.failures = append(t.data, data...), 0
	t.waits.Reset()
	_, _ = cmp.Or(t.file.Progress, io.Discard).Write(data)
}

// wasCut reports whether a request reached a server, and got no whole answer.
func wasCut(err error) bool {
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return failed.Op == "read" || failed.Op == "write"
	}
	return errors.Is(err, errSilent) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// refusal returns the error for an answer without the file, marked with when to ask again.
func refusal(response *http.Response) error {
	// The address that a redirect led to may hold a signature in its query.
	address := *response.Request.URL
	address.RawQuery = ""
	err := fmt.Errorf("%s answered %s", address.Redacted(), response.Status)
	if !slices.Contains(passingStatuses, response.StatusCode) {
		return backoff.Permanent(err)
	}
	wait, asked := askedWait(response)
	if wait > maxWait {
		return backoff.Permanent(fmt.Errorf("%w; %w in %v", err, errTryLater, wait.Round(time.Second)))
	}
	if asked { // The header is rounded to seconds. "%.0w" wraps an error without printing it.
		return fmt.Errorf("%w%.0w", err, &backoff.RetryAfterError{Duration: wait + firstWait})
	}
	return err
}

// askedWait returns the wait in a RateLimit header, or else that in Retry-After,
// which holds seconds or a date (RFC 9110, section 10.2.3).
func askedWait(response *http.Response) (wait time.Duration, asked bool) {
	header := response.Header.Get("Retry-After")
	if limit := usedUp.FindStringSubmatch(response.Header.Get("RateLimit")); limit != nil && response.StatusCode == http.StatusTooManyRequests {
		header = limit[1]
	}
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(header)
	return max(0, time.Until(date)), err == nil
}
