package nb

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/comms"
	"github.com/janpfeifer/gonb/gonbui/protocol"
)

// connect returns an address that the page can send forms to, and those forms.
// The address is empty if no page answers, where waiting would block for ever.
func connect(ctx context.Context) (address string, messages <-chan url.Values) {
	if !gonbui.IsNotebook || os.Getenv(protocol.GONB_JUPYTER_KERNEL_ID_ENV) == "" {
		return "", nil
	}
	address = "/scriptmodel/" + gonbui.UniqueId()
	forms := make(chan url.Values, 256)
	comms.Subscribe(address, func(_, query string) {
		if form, err := url.ParseQuery(query); err == nil {
			forms <- form
		}
	})

	// GoNB gives up on its socket after half a second, which a busy machine can miss.
	const attempts, patience = 3, 2 * time.Second
	id := gonbui.UniqueId()
	defer gonbui.UpdateHTML(id, "")
	for attempt := range attempts {
		comms.Start()
		gonbui.UpdateHTML(id, fmt.Sprintf(`<script>globalThis.gonb_comm?.send(%q, "hello=%d")</script>`, address, attempt))
		gonbui.Sync()
		select {
		case <-forms:
			return address, forms
		case <-ctx.Done():
			return "", nil
		case <-time.After(patience):
		}
	}
	return "", nil
}
