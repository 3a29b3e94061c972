package nb

import (
	"context"
	"errors"
	"fmt"
	"html"
	"os"
	"os/signal"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui"

	"github.com/scriptmodel/toolkit/internal/table"
)

// Check ends the cell as failed if err is not nil, with err's message and no
// stack trace.
func Check(err error) {
	if err == nil {
		return
	}
	if errors.Is(err, context.Canceled) {
		stop("Interrupted.")
	}
	stop("Error: " + inGoTerms(err.Error()))
}

// Must returns value, once [Check] has passed err.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// stop fails the cell, so that "Run all" stops too. Only an exit status does
// that, and GoNB then prints the status twice. On a page, a style hides both.
func stop(message string) {
	if kernelID() == "" {
		fmt.Fprintln(os.Stderr, message)
	} else {
		output{text: message, html: fmt.Sprintf(failure, table.NoMath, html.EscapeString(message))}.show()
	}
	os.Exit(1)
}

const failure = `<div role="alert" class="scriptmodel-failure %s" style="white-space:pre-wrap;padding:8px;background:var(--jp-rendermime-error-background,#fdd)">%s</div>` +
	`<style>.jp-OutputArea-child:has(.scriptmodel-failure) ~ .jp-OutputArea-child { display: none }</style>`

// Context returns a context that ends when the cell is interrupted. GoNB then
// leaves the cell five seconds to save its work.
func Context() context.Context { return cellContext() }

var cellContext = sync.OnceValue(func() context.Context {
	ctx, release := untilInterrupt()
	context.AfterFunc(ctx, release) // a second interrupt ends the process
	return ctx
})

func untilInterrupt() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(kernelLife(), os.Interrupt)
}

// kernelLife ends when the kernel that started this cell does. A kernel that is
// restarted or killed leaves its cell running, so the cell then takes that for
// an interrupt, and ends itself after the time that GoNB would have left it.
var kernelLife = sync.OnceValue(func() context.Context {
	const betweenLooks, grace = 200 * time.Millisecond, 5 * time.Second
	if !gonbui.IsNotebook {
		return context.Background()
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		for os.Getppid() == kernelProcess {
			time.Sleep(betweenLooks)
		}
		cancel()
		time.Sleep(grace)
		os.Exit(1)
	}()
	return ctx
})

var kernelProcess = os.Getppid()
