// Picture draws the manual's figures, from default fits, into the folder that it is given.
package main

import (
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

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
		save("branches.png", plots.Script, claims()),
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

// claims is a log with every kind of arrow. Its cases take each mix of the ways through three stages.
func claims() *corpus.Corpus {
	const checks, swapped = "check the policy, assess the damage", "assess the damage, check the policy"
	const again, pay, reject = "review, ask for documents, review", "approve, pay", "reject, explain why"
	c := &corpus.Corpus{Name: "handling a claim", Origin: "a made-up log"}
	for _, first := range []string{checks, checks, checks, swapped, swapped} {
		for _, second := range []string{"review", "review", again} {
			for _, third := range []string{pay, pay, pay, reject} {
				esd := corpus.ESD{ID: strconv.Itoa(len(c.ESDs) + 1)}
				for activity := range strings.SplitSeq(strings.Join([]string{"register the claim", first, second, third, "close the claim"}, ", "), ", ") {
					esd.Steps = append(esd.Steps, corpus.Step{Text: activity})
				}
				c.ESDs = append(c.ESDs, esd)
			}
		}
	}
	return c
}
