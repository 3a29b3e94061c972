package roles_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/datasets"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

// script makes each ESD's steps the events 1, 2 and 0.
func script(esds [][]string) *scriptmodel.Result {
	events := slices.Repeat([][]int{{1, 2, 0}}, len(esds))
	return must(scriptmodel.NewResult(must(corpus.FromSlices(esds)), scriptmodel.Grouping{System: "given", Events: events, NoEvent: []int{0}, Before: func(a, b int) bool { return a < b }}))
}

func TestFramesJoinTheRolesOfParaphrases(t *testing.T) {
	frames := must(roles.Frames(t.Context(), script(slices.Repeat([][]string{
		{"pay the driver with a card", "fill the cup with water", "sing a song"},
		{"give the card to the driver", "pour water into the cup", "sing a song"},
	}, 5))))
	var got []string
	for _, row := range frames.Select([]string{"event", "question", "participants", "keys", "share"}).Records()[1:] {
		got = append(got, strings.Join(row, "; "))
	}
	want := []string{
		"1; to whom; driver; give to whom, pay whom; 1.000000",
		"1; what; card; give what, pay with what; 1.000000",
		"2; what; cup; fill what, pour into what; 1.000000",
		"2; with what; water; fill with what, pour what; 1.000000",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnknownVerbIsRefusedWithTheNearestOne(t *testing.T) {
	fit := must(roles.Fit(t.Context(), datasets.Alternations, roles.Default()))
	for verb, want := range map[string]string{"Give": `try "give"`, "gave": `try "give"`, " Baking": `try "bake"`, "blorf": `no verb "blorf"`} {
		if err := fit.Roles("give", verb).Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", verb, err, want)
		}
	}
}

func TestFramesNeedParticipants(t *testing.T) {
	for _, s := range []*scriptmodel.Result{nil, script([][]string{{"wait", "leave", "sing a song"}, {"wait", "go", "sing"}})} {
		if frames, err := roles.Frames(t.Context(), s); err == nil || frames.Err == nil {
			t.Errorf("got %v", frames)
		}
	}
}

func TestFramesAskWhatOfThings(t *testing.T) {
	frames := must(roles.Frames(t.Context(), script(slices.Repeat([][]string{
		{"order a taco", "put the shirt into the washer", "sing"},
		{"order the fries", "put the shirt into the washer", "sing"},
		{"tip the server", "pour the batter", "talk to the server"},
		{"call the waiter", "pour water into the coffee maker", "sing"},
	}, 3))))
	keys := strings.Split(strings.Join(frames.Col("keys").Records(), ", "), ", ")
	slices.Sort(keys)
	if want := []string{"call whom", "order what", "pour into what", "pour what", "put into what", "put what", "tip whom"}; !slices.Equal(keys, want) {
		t.Errorf("got %q, want %q", keys, want)
	}
}
