// Picture draws the manual's figures, from default fits, into the folder that it is given.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: picture FOLDER")
	}
	marked := func(r *scriptmodel.Result) *plots.Figure { return plots.Marked(r) }
	if err := errors.Join(
		save("script.png", plots.Script, datasets.Coffee),
		save("conversation.png", plots.Script, datasets.Support),
		save("marked.png", marked, datasets.CarWash),
	); err != nil {
		log.Fatal(err)
	}
}

func save(name string, draw func(*scriptmodel.Result) *plots.Figure, data corpus.Source) error {
	fit, err := scriptmodel.Fit(context.Background(), data, scriptmodel.Default())
	if err != nil {
		return err
	}
	return draw(fit).Save(filepath.Join(os.Args[1], name))
}
