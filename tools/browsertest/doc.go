// Package browsertest tries the notebook layer as a user does: in real
// JupyterLab on loopback, under headless Chromium. Run it with
// `make browser-test` and `make browser-bench`.
//
// It is a module of its own, so that the toolkit's users need no browser driver.
// The browser is the one that $CHROMIUM names, or else one on the PATH.
package browsertest
