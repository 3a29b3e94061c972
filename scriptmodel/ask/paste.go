package ask

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// Prompt returns the questions about so many steps, or 200 for 0, as text to paste
// into a chat window. Give the reply to [Reply], with the same fit.
func Prompt(fit *scriptmodel.Result, budget int) (string, error) {
	questions, code, err := round(fit, budget)
	if err != nil {
		return "", err
	}
	steps, _ := numbered(stepItems(questions))
	return fmt.Sprintf(labelPrompt, lines(draft(fit)), lines(steps), fmt.Sprintf("Start it with \"round\": %q. ", code)), nil
}

// round returns the questions, with a code that tells their number and their text.
func round(fit *scriptmodel.Result, budget int) (questions []scriptmodel.Question, code string, err error) {
	if budget, err = checkBudget(fit, budget); err != nil {
		return nil, "", err
	}
	if questions = fit.Questions(budget); len(questions) == 0 {
		return nil, "", errNoQuestions
	}
	return questions, fmt.Sprintf("r%d-%08x", budget, crc32.ChecksumIEEE([]byte(lines(stepItems(questions))))), nil
}

var roundCode = regexp.MustCompile(`\br(\d{1,5})-[0-9a-f]{8}\b`)

// Reply returns the fit edited by what a model replied to its [Prompt]. The
// model's name goes into the outputs. A reply to other questions is refused, and
// so is one that cannot be used or does no better than chance.
func Reply(fit *scriptmodel.Result, model, reply string) (*scriptmodel.Result, error) {
	match := roundCode.FindStringSubmatch(reply)
	switch {
	case strings.Contains(reply, dataWarning):
		return nil, errors.New("this text has the questions in it: give only the model's reply")
	case match == nil:
		return nil, errors.New(`the reply does not say which questions it answers: add the "round" from the last line of the questions`)
	}
	budget, _ := strconv.Atoi(match[1])
	questions, code, err := round(fit, budget)
	if err != nil {
		return nil, err
	}
	if code != match[0] {
		return nil, errors.New("the reply answers the questions of another fit or release: give the fit that they were written from, before any edit")
	}
	names := parse(completion{text: reply}, len(questions))
	for i := range names {
		names[i] = asName(names[i])
	}
	return learn(fit, cmp.Or(strings.TrimSpace(model), "a chat model"), questions, names)
}
