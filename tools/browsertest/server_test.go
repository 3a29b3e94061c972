package browsertest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

const checkout = "../.."

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, path string, content []byte) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, content, 0o666))
}

// A site is how JupyterLab is served.
type site struct {
	baseURL string
	// plain leaves out the checkout's extension, as a hub's or a user's own JupyterLab does.
	plain bool
}

var (
	makeLab = site{baseURL: "/"}
	hub     = site{baseURL: "/user/someone@example.org/", plain: true}
)

// startJupyter serves the folder root, with empty settings and an empty fit
// store, and returns the address of JupyterLab with its token.
func startJupyter(t testing.TB, root string, at site) string {
	t.Helper()
	state, token := t.TempDir(), rand.Text()
	// JupyterLab would otherwise draw only the cells that are in view.
	write(t, filepath.Join(state, "config/lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"), []byte(`{"windowingMode": "none"}`))
	if at.plain {
		write(t, filepath.Join(state, "config/labconfig/page_config.json"), []byte(`{"disabledExtensions": {"scriptmodel-panels": true}}`))
	}
	log, err := os.Create(filepath.Join(state, "jupyter.log"))
	check(t, err)

	server := exec.Command(filepath.Join(checkout, "tools/jupyter"), "lab", "--no-browser", "--expose-app-in-browser",
		"--ip=127.0.0.1", "--port=0", "--ServerApp.root_dir="+root, "--ServerApp.base_url="+at.baseURL)
	server.Env = append(os.Environ(), "JUPYTER_TOKEN="+token, "SCRIPTMODEL_STORE="+filepath.Join(state, "fits"),
		"JUPYTER_CONFIG_DIR="+filepath.Join(state, "config"), "JUPYTER_RUNTIME_DIR="+filepath.Join(state, "runtime"))
	server.Stdout, server.Stderr = log, log
	check(t, server.Start())
	ended := make(chan error, 1)
	go func() { ended <- server.Wait(); close(ended) }()
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM) // Jupyter then stops its kernels
		<-ended
		if text, _ := os.ReadFile(log.Name()); t.Failed() {
			t.Logf("Jupyter's log:\n%s", text)
		}
		check(t, log.Close())
	})

	announcement := filepath.Join(state, "runtime", fmt.Sprintf("jpserver-%d.json", server.Process.Pid))
	for timeout := time.After(*patience); ; {
		var info struct{ Port int }
		if text, err := os.ReadFile(announcement); err == nil && json.Unmarshal(text, &info) == nil {
			return fmt.Sprintf("http://127.0.0.1:%d%slab?token=%s", info.Port, at.baseURL, token)
		}
		select {
		case err := <-ended:
			t.Fatalf("Jupyter ended: %v", err)
		case <-timeout:
			t.Fatal("Jupyter did not start")
		case <-time.After(100 * time.Millisecond):
		}
	}
}

const setUpCell = `%noautoget
import (
	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/nb"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)`

// notebookOf returns a GoNB notebook with the given code cells.
func notebookOf(t testing.TB, sources ...string) []byte {
	type object = map[string]any
	var cells []object
	for i, source := range sources {
		cells = append(cells, object{"cell_type": "code", "id": fmt.Sprint("cell-", i), "source": source,
			"metadata": object{}, "outputs": []any{}, "execution_count": nil})
	}
	content, err := json.Marshal(object{"cells": cells, "nbformat": 4, "nbformat_minor": 5,
		"metadata": object{"kernelspec": object{"name": "gonb", "display_name": "Go (gonb)", "language": "go"}}})
	check(t, err)
	return content
}
