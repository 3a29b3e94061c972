package nb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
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
	stop("Error: " + err.Error())
}

// Must returns value, once [Check] has passed err.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

func stop(message string) {
	fmt.Fprintln(os.Stderr, message)
	os.Exit(1)
}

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
