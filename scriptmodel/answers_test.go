package scriptmodel_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/metrics"
)

var (
	anna  = scriptmodel.Reader{Name: "Anna"}
	robot = scriptmodel.Reader{Name: "robot", Model: true}
)

// ask answers so many questions by their text's first word.
func ask(r *scriptmodel.Result, by scriptmodel.Reader, n int) *scriptmodel.Result {
	var answers []scriptmodel.Answer
	for _, q := range r.Questions(n) {
		answers = append(answers, scriptmodel.Answer{ESD: q.ESD, Position: q.Position, Name: strings.ToUpper(strings.Fields(q.Text)[0])})
	}
	return surely(r.Edit(scriptmodel.Answers(by, answers...)))
}

const rightTea = "boil 12, get 12, pour 12, stir 8, drink 12"

func TestAnswersMergeSplitAndNameEvents(t *testing.T) {
	r := ask(roughTea(), robot, 8)
	wantSame(t, "the events", outline(r), rightTea)
	wantSame(t, "the names", strings.Join(r.Events().Col("name").Records(), " "), "BOIL GET POUR STIR DRINK")
	wantSame(t, "who named", r.Events().Col("named_by").Records()[0], "robot (model-labelled)")
	wantSame(t, "who answered", strconv.Itoa(strings.Count(asCSV(r.Assignments()), "robot (model-labelled)")), "8")
	wantSame(t, "the outcome", r.Edits()[0].Outcome, "took 8 answers by robot (model-labelled); 21.4% of the steps changed their event")
	wantSame(t, "after loading", shown(surely(scriptmodel.Load(saved(t, r)))), shown(r))

	later := ask(r, anna, 3)
	wantSame(t, "a round that only confirms", fmt.Sprint(later.Edits()[1].Changed), "0")
	wantSame(t, "a replay", shown(surely(roughTea().Edit(later.Edits()...))), shown(later))
	wantSame(t, "more write-ups", outline(surely(roughTeaWith(18, 4).Edit(later.Edits()...))), "boil 18, get 18, pour 18, stir 12, drink 18")
}

func TestNothingIsAskedTwice(t *testing.T) {
	r, asked := roughTea(), map[string]bool{}
	for questions := r.Questions(4); len(questions) > 0; questions = r.Questions(4) {
		for _, q := range questions {
			if asked[q.Text] || q.Steps[q.Index].Text != q.Text || len(q.Likely) == 0 {
				t.Fatalf("asked %+v", q)
			}
			asked[q.Text] = true
		}
		r = ask(r, anna, 4)
	}
	wantSame(t, "the texts", fmt.Sprint(len(asked)), "21")
}

func TestOneTextMayBeTwoEvents(t *testing.T) {
	c := writeUps(slices.Repeat([]string{"order food; wait; eat; ask for the bill; wait; pay"}, 6)...)
	c.Steps = corpus.StepsText
	r := surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: slices.Repeat([][]int{{1, 2, 3, 4, 2, 5}}, 6)}))
	id := c.ESDs[0].ID
	r = surely(r.Edit(scriptmodel.Answers(anna, scriptmodel.Answer{ESD: id, Position: 2, Name: "await food"}, scriptmodel.Answer{ESD: id, Position: 5, Name: "await bill"})))
	wantSame(t, "the events", outline(r), "order 6, wait 6, eat 6, ask 6, wait 6, pay 6")
}

func TestAnAnswerAboutAnOddStepLeavesItsEvent(t *testing.T) {
	r := surely(roughTea().Edit(scriptmodel.SetAsideSteps("get a cup")))
	r = surely(scriptmodel.NewResult(r.Corpus(), scriptmodel.Grouping{Events: slices.Concat([][]int{{1, 1, 2, 3, 4}, {1, 5, 2, 3, 4}, {1, 5, 2, 4}},
		slices.Repeat([][]int{{1, 5, 2, 3, 4}, {1, 5, 2, 3, 4}, {1, 5, 2, 4}}, 3))}))
	r = surely(r.Edit(scriptmodel.Answers(anna, scriptmodel.Answer{ESD: "001", Position: 2, Name: "none"})))
	if events := outline(r); !strings.HasPrefix(events, "boil 12,") {
		t.Errorf("the events are %s", events)
	}
}

func TestASlipGivesWayUnlessItIsRepeated(t *testing.T) {
	slip := scriptmodel.Answer{ESD: "012", Position: 2, Name: "drink"}
	answers := []scriptmodel.Answer{slip}
	for _, id := range []string{"001", "002", "004", "005"} {
		answers = append(answers, scriptmodel.Answer{ESD: id, Position: 2, Name: "get"}, scriptmodel.Answer{ESD: id, Position: 5, Name: "drink"})
	}
	r := surely(roughTea().Edit(scriptmodel.Answers(anna, answers...)))
	if wantSame(t, "the events", outline(r), asFitted); !strings.Contains(r.Edits()[0].Outcome, "1 answer gave way") {
		t.Errorf("the outcome is %q", r.Edits()[0].Outcome)
	}
	insisted := surely(r.Edit(scriptmodel.Answers(anna, slip)))
	wantSame(t, "after insisting", outline(insisted), "boil 8, boil 4, get 11, pour+stir 20, drink+get 13")
	wantSame(t, "a replay", outline(surely(roughTea().Edit(insisted.Edits()...))), outline(insisted))
}

func TestNamesOutliveRenamingAndModels(t *testing.T) {
	r := surely(ask(roughTea(), robot, 8).Edit(scriptmodel.Describe(robot, "GET", "fetch a cup", "A cup is fetched."), scriptmodel.Rename("DRINK", "enjoy")))
	r = surely(ask(r, robot, 20).Edit(scriptmodel.Describe(robot, "enjoy", "sip", "Tea is drunk.")))
	wantSame(t, "the events", asCSV(r.Events().Select([]string{"name", "named_by", "description"}).Subset([]int{1, 4})),
		"name,named_by,description\nfetch a cup,robot (model-labelled),A cup is fetched.\nenjoy,,Tea is drunk.\n")
	wantSame(t, "a replay", asCSV(surely(roughTea().Edit(r.Edits()...)).Events()), asCSV(r.Events()))

	named := ask(surely(roughTea().Edit(scriptmodel.Rename(3, "mine"))), robot, 20)
	wantSame(t, "a person's name", strings.Join(named.Events().Col("name").Records(), " "), "BOIL mine POUR STIR DRINK")
}

// desk has two speakers who both say hello, and a tool.
func desk() *scriptmodel.Result {
	c := &corpus.Corpus{}
	for d := range 12 {
		c.ESDs = append(c.ESDs, corpus.ESD{ID: strconv.Itoa(d), Steps: []corpus.Step{
			{Text: "hello " + strings.Repeat("there ", d), Speaker: "user"}, {Text: "hello " + strings.Repeat("there ", d), Speaker: "agent"},
			{Text: "find my order " + strings.Repeat("now ", d), Speaker: "user"}, {Text: "find order", Speaker: "agent", Activity: true},
			{Text: "i find your order " + strings.Repeat("here ", d), Speaker: "agent"},
		}})
	}
	return surely(scriptmodel.NewResult(c, scriptmodel.Grouping{Events: slices.Repeat([][]int{{1, 2, 3, 4, 5}}, 12)}))
}

func TestNoEditJoinsTwoSpeakersOrAToolAndText(t *testing.T) {
	r := desk()
	for _, edit := range []scriptmodel.Edit{scriptmodel.Merge(1, 2), scriptmodel.Merge(4, 5), scriptmodel.MoveStep("0", 1, 2)} {
		_, err := r.Edit(edit)
		wantError(t, err, "one speaker")
	}
	_, err := r.Edit(scriptmodel.Reduce(2))
	wantError(t, err, "3 events must stay apart")
	answered := ask(ask(r, anna, 6), anna, 6)
	wantSame(t, "after answers", outline(answered), "hello 12, hello 12, find 12, find 12, i 12")
	wantSame(t, "the speakers", strings.Join(answered.Assignments().Col("speaker").Records()[:2], " "), "user agent")
	if slices.Contains(r.Review(100).Col("text").Records(), "find order") {
		t.Error("a tool is asked about")
	}
}

func TestALogHasNothingToReview(t *testing.T) {
	log := writeUps(slices.Repeat([]string{"open case; check claim; check claim again; close case"}, 10)...)
	r := fit(t, log, scriptmodel.Default())
	if steps, pairs := r.Review(5), r.ReviewPairs(5); steps.Nrow()+pairs.Nrow()+len(r.Questions(5)) > 0 {
		t.Errorf("the review is %v and %v", steps, pairs)
	}
}

func TestReviewShowsNeighboursAndLikelyPairs(t *testing.T) {
	r := roughTea()
	for _, row := range r.Review(100).Maps() {
		if row["text"] == "get a cup" && (!strings.HasPrefix(row["before"].(string), "boil") || !strings.HasPrefix(row["after"].(string), "pour")) ||
			row["position"] == 1 && row["before"] != "" || row["answer"] != "" {
			t.Errorf("a row is %v", row)
		}
	}
	if pair := r.ReviewPairs(1); table.Ints(pair, "event")[0] != 1 || table.Ints(pair, "other")[0] != 2 {
		t.Errorf("the likeliest pair is %v", pair)
	}
}

// A recording has a reader's name for each step of a task, and the step's gold label.
type recording struct {
	corpus *corpus.Corpus
	names  map[string]string
	gold   []string
}

func readRecording(t testing.TB, path string) recording {
	task := filepath.Join(testkit.DataDir(t), "bench", filepath.Base(filepath.Dir(path)), filepath.Base(path))
	c := surely(corpus.Input{Paths: []string{task}, GoldColumn: "gold"}.Load())
	r := recording{c.WithoutGold(), map[string]string{}, c.Table().Col("gold").Records()}
	for _, row := range surely(corpus.Files(path).Columns("esd", "position", "answer")) {
		r.names[row.Cells[0]+" "+row.Cells[1]] = row.Cells[2]
	}
	return r
}

func (rec recording) score(names []string) float64 {
	var gold, found []string
	for i, name := range names {
		if name == "none" {
			name = ""
		}
		if rec.gold[i] != "" {
			gold, found = append(gold, rec.gold[i]), append(found, cmp.Or(name, strconv.Itoa(i)))
		}
	}
	return metrics.BCubedLabels(gold, found).F1
}

// replyTo answers four rounds of 50 questions. With the given chance an answer is another step's.
func (rec recording) replyTo(r *scriptmodel.Result, wrong float64) *scriptmodel.Result {
	rng, all := rand.New(rand.NewPCG(1, 1)), rec.allNames()
	for range 4 {
		var answers []scriptmodel.Answer
		for _, q := range r.Questions(50) {
			right := rec.names[fmt.Sprint(q.ESD, " ", q.Position)]
			name := right
			for mistaken := rng.Float64() < wrong; mistaken && name == right; {
				name = all[rng.IntN(len(all))]
			}
			answers = append(answers, scriptmodel.Answer{ESD: q.ESD, Position: q.Position, Name: name})
		}
		if answers != nil {
			r = surely(r.Edit(scriptmodel.Answers(robot, answers...)))
		}
	}
	return r
}

func (rec recording) allNames() (names []string) {
	for _, esd := range rec.corpus.ESDs {
		for j := range esd.Steps {
			names = append(names, rec.names[fmt.Sprint(esd.ID, " ", esd.Position(j))])
		}
	}
	return names
}

func TestTwoHundredAnswersComeNearTheReader(t *testing.T) {
	if testing.Short() {
		t.Skip("fits real tasks")
	}
	for _, suite := range []string{"lists", "service"} {
		var alone, answered, reader, byWords, noisy float64
		paths := surely(filepath.Glob(filepath.Join(testkit.DataDir(t), "answers", suite, "*.csv")))
		for _, path := range paths {
			rec, n := readRecording(t, path), float64(len(paths))
			r := fit(t, rec.corpus, scriptmodel.Default())
			alone, reader = alone+rec.score(namesOf(r))/n, reader+rec.score(rec.allNames())/n
			answered += rec.score(namesOf(rec.replyTo(r, 0))) / n
			// The built-in encoder was trained on these tasks, so a fit with it leaves too little to gain.
			r = fit(t, rec.corpus, with(scriptmodel.Default(), "meaning=false"))
			byWords, noisy = byWords+rec.score(namesOf(r))/n, noisy+rec.score(namesOf(rec.replyTo(r, 0.1)))/n
		}
		t.Logf("%s: alone %.3f, answered %.3f, the reader %.3f; by words alone %.3f, and with a tenth of the answers wrong %.3f", suite, alone, answered, reader, byWords, noisy)
		if !(answered > reader-0.02 && noisy > byWords) {
			t.Errorf("%s: the answers teach too little", suite)
		}
	}
}

// Many people write only in the rows that are wrong. Their answers must not take whole events along.
func TestAnswersAboutWrongStepsAloneDoNoHarm(t *testing.T) {
	if testing.Short() {
		t.Skip("fits real tasks")
	}
	var gain float64
	for _, path := range surely(filepath.Glob(filepath.Join(testkit.DataDir(t), "answers", "lists", "*.csv"))) {
		rec := readRecording(t, path)
		rec.gold = rec.allNames()
		r, uses, usual := fit(t, rec.corpus, briefPreset("default")), map[int]map[string]int{}, map[int]string{}
		for i, e := range table.Ints(r.Assignments(), "event") {
			if uses[e] == nil {
				uses[e] = map[string]int{}
			}
			if uses[e][rec.gold[i]]++; uses[e][rec.gold[i]] > uses[e][usual[e]] {
				usual[e] = rec.gold[i]
			}
		}
		var answers []scriptmodel.Answer
		for _, q := range r.Questions(100) {
			if name := rec.names[fmt.Sprint(q.ESD, " ", q.Position)]; name != usual[q.Event] {
				// The reader takes the name of the largest event that means this, if there is one.
				most := 0
				for e, own := range r.Events().Col("name").Records() {
					if right := rec.names[fmt.Sprint(q.ESD, " ", q.Position)]; usual[e+1] == right && uses[e+1][right] > most {
						name, most = own, uses[e+1][right]
					}
				}
				answers = append(answers, scriptmodel.Answer{ESD: q.ESD, Position: q.Position, Name: name})
			}
		}
		gain += (rec.score(namesOf(surely(r.Edit(scriptmodel.Answers(anna, answers...))))) - rec.score(namesOf(r))) / 5
	}
	if t.Logf("agreement with the reader gains %.3f", gain); gain <= 0 {
		t.Error("the answers do harm")
	}
}

func BenchmarkRoundOfAnswers(b *testing.B) {
	r := fit(b, datasets.DeScript{Dir: testkit.DataDir(b)}.Scenario("baking a cake"), scriptmodel.Default())
	b.Run("fit", func(b *testing.B) {
		for b.Loop() {
			fit(b, r.Corpus(), r.Config())
		}
	})
	answered := ask(r, anna, 150)
	b.Run("round", func(b *testing.B) {
		for b.Loop() {
			ask(answered, anna, 50)
		}
	})
}
