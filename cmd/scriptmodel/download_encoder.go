package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/internal/fetch"
	"github.com/scriptmodel/toolkit/internal/published"
)

// downloadEncoder saves MiniLM in its folder below parent, from a mirror of the
// Hugging Face hub. Either may be empty, for the default.
func downloadEncoder(cmd *cobra.Command, parent, mirror string) error {
	dir, name := filepath.Join(parent, published.MiniLM), ""
	if parent == "" {
		var err error
		if dir, err = published.MiniLMDir(); err != nil {
			return err
		}
		name = published.MiniLM
	}
	hub := strings.TrimRight(cmp.Or(mirror, os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	cmd.PrintErrf("%s is by the Sentence Transformers project, under the Apache License 2.0.\n", published.MiniLM)

	var files []fetch.File
	bar, bytes := newBar(cmd, "bytes"), 0
	for _, file := range published.MiniLMFiles() {
		files, bytes = append(files, fetch.File{Path: file.Path, SHA256: file.SHA256, Size: file.Size, Progress: bar}), bytes+int(file.Size)
	}
	bar.draw(0, bytes)
	err := fetch.All(cmd.Context(), hub+"/"+published.MiniLMRepository+"/resolve/"+published.MiniLMCommit, dir, files)
	bar.erase()
	if err != nil {
		return err
	}
	return show(cmd, fmt.Sprintf("Saved the encoder in %s\nUse it with --encoder %s", dir, cmp.Or(name, dir)))
}
