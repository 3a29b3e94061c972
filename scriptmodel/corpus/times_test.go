package corpus_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// backwards returns tea as a log whose rows run backwards, with a time for each
// of a write-up's steps.
func backwards(header, first, second, third string) string {
	return fmt.Sprintf("%s\n2,pay,%[3]q\n2,go to the café,%[2]q\n1,drink,%[4]q\n1,\"add tea, then milk\",%[3]q\n1,boil water,%[2]q\n", header, first, second, third)
}

const (
	logHeader    = "case,activity,when"
	teaBackwards = "2: pay | go to the café\n1: drink | add tea, then milk | boil water"
	teaInMarch   = "case,activity,when\n1,boil water,01/03/2024\n1,\"add tea, then milk\",02/03/2024\n1,drink,03/03/2024\n2,go to the café,01/03/2024\n2,pay,01/03/2024\n"
	lifecycleCSV = `case,activity,timestamp,lifecycle
1,boil water,2024-03-15 09:00,SCHEDULE
1,boil water,2024-03-15 09:01,START
1,"add tea, then milk",2024-03-15 09:02,START
1,"add tea, then milk",2024-03-15 09:03,COMPLETE
1,boil water,2024-03-15 09:04,COMPLETE
1,drink,2024-03-15 09:05,COMPLETE
2,go to the café,2024-03-15 09:00,START
2,pay,2024-03-15 09:01,COMPLETE
`
)

var ambiguous = backwards(logHeader, "03/01/2024", "01/02/2024", "02/03/2024")

var timeReadings = []reading{
	{name: "dates", content: backwards(logHeader, "2024-03-09", "2024-03-10", "2024-04-01")},
	{name: "zones", content: backwards(logHeader, "2024-03-09T12:00:00+05:00", "2024-03-09T11:00:00Z", "2024-03-09T10:00:00-05:00")},
	{name: "noon and midnight", content: backwards(logHeader, "3/15/24 12:10 AM", "3/15/24 9:00 AM", "3/15/24 12:05 PM")},
	{name: "seconds since 1970", content: backwards("id,text,end", "1709283600", "1709283700", "1709283800")},
	{name: "a spreadsheet's days", content: backwards("id,text,date", "45360.1", "45360.2", "45361")},
	{name: "days under any date's name", content: backwards("id,text,Start Date", "45360.1", "45360.2", "45361")},
	{name: "seconds into a video", content: backwards("id,text,start", "2.5", "9", "10")},
	{name: "ticks of a simulation", content: backwards("case,activity,time", "2", "9", "10")},
	{name: "date and time apart", content: "case,date,time,activity\n1,16/03/2024,08:00,b\n1,15/03/2024,09:00,a\n", want: "1: a | b"},
	{name: "ties", content: backwards(logHeader, "2024-03-09", "2024-03-10", "2024-03-10"), want: "1: boil water | drink | add tea, then milk\n2: go to the café | pay"},
	{name: "positions beat times", content: "esd,position,text,timestamp\n1,1,a,2024-03-10\n1,2,b,2024-03-09\n", want: "1: a | b"},
	{name: "times as positions", content: backwards(logHeader, "2024-03-09", "2024-03-10", "2024-04-01"), input: corpus.Input{PositionColumn: "when"}},
	{name: "named times", content: backwards("id,text,last edited", "2024-03-09", "2024-03-10", "2024-04-01"), input: corpus.Input{TimeColumn: "last edited"}},
	{name: "no times", content: ambiguous, input: corpus.Input{TimeColumn: "none"}, want: teaBackwards},
	{name: "day first", content: ambiguous, input: corpus.Input{DateOrder: corpus.DayFirst}},
	{name: "ambiguous but alike", content: teaInMarch, note: "day and month are ambiguous"},
	{name: "durations", content: backwards("id,text,time", "2", "9", "10"), want: teaBackwards, note: "kept the file's order"},
	{name: "times of edits", content: backwards("id,text,last edited", "2024-03-09", "2024-03-10", "2024-04-01"), want: teaBackwards, note: "kept the file's order"},
	{name: "unknown spelling in order", content: "id,text,timestamp\n1,a,day 9\n1,b,day 10\n", fault: "--time-column none"},
	{name: "lifecycle", content: lifecycleCSV, note: "start and end for one step (2 times)"},
	{name: "lifecycle in plain words", content: strings.NewReplacer("START", "Started", "COMPLETE", "Finished", "lifecycle", "state").Replace(lifecycleCSV), note: "only scheduled"},
	{name: "date and time far apart", content: "case,date,activity,time\n1,16/03/2024,b,08:00\n1,15/03/2024,a,09:00\n", want: "1: a | b"},
	{name: "a log's tasks", content: backwards("Case Number,Task,when", "2024-03-09", "2024-03-10", "2024-04-01")},

	{name: "ambiguous", content: ambiguous, fault: `line 2: the date "01/02/2024" in the column "when" is ambiguous`},
	{name: "both orders", content: backwards(logHeader, "13/01/2024", "01/14/2024", "01/15/2024"), fault: "in another order"},
	{name: "unknown spelling", content: backwards(logHeader, "9 marca 2024 9:00", "10 marca 2024 9:00", "11 marca 2024 9:00"), fault: "holds no times that can be read"},
	{name: "an unknown spelling and name", content: backwards("case,activity,x", "9:00 15/03/2024", "10:00 15/03/2024", "11:00 15/03/2024"), fault: "holds no times that can be read"},
	{name: "a short year first", content: backwards(logHeader, "24-01-30", "24-01-31", "24-02-01"), fault: "may have the year first"},
	{name: "past midnight", content: "case,activity,time\n1,a,23:50\n1,b,00:10\n", fault: "whose times lack a date"},
	{name: "a time is missing", content: backwards(logHeader, "2024-03-09", "", "2024-04-01"), fault: "is no time to place this one by"},
	{name: "two clocks", content: "case,activity,paid,sent\n1,a,2024-03-09,2024-03-12\n1,b,2024-03-10,2024-03-11\n", fault: `"paid", "sent" put the steps in different orders`},
	{name: "staff or tickets", content: "ticket,activity,user\n1001,a,x\n1001,b,y\n1002,a,x\n1002,b,y\n", fault: `"ticket", "user": choose with --esd-column`},
	{name: "an id for each row", content: "id,ticket,activity\n1,T-1,a\n2,T-2,a\n3,T-1,b\n4,T-2,b\n", fault: `"ticket", "id": choose with --esd-column`},
}

func TestTimesOrderSteps(t *testing.T) { checkReadings(t, "log.csv", timeReadings) }

func TestEverySpellingOfATimeIsKept(t *testing.T) {
	want := time.Date(2024, 3, 15, 21, 5, 0, 0, time.UTC)
	for _, cell := range []string{
		"2024-03-15 21:05", "2024-03-15T22:05:00.000+01:00", "2024-03-15 21:05:00+00", "2024/03/15 9:05:00 PM GMT", "2024-03-15 21:05:00 UTC",
		"3/15/24 9:05 PM", "15/03/2024 21:05", "15.03.2024, 21:05", "15.3.2024 21.05", "15-03-2024:21.05", "15-MAR-24 09.05.00.000000 PM",
		"15MAR2024:21:05:00", "15/Mar/2024:21:05:00 +0000", "March 15th, 2024 at 9:05 p.m.", "Fri, 15 Mar 2024 21:05:00 GMT",
		"Fri Mar 15 2024 22:05:00 GMT+0100 (Central European Time)", "Fri Mar 15 21:05:00 +0000 2024", "15. März 2024 21:05",
		"15 de marzo de 2024 21:05", "2024年3月15日 21:05", "20240315210500", "202403152105", "15.03.24 21:05", "15/03/2024 21h05", "20240315T210500Z", "2024-03-15-21.05.00.000000",
		"1710536700", "1710536700000", "45366.878472222",
	} {
		c := read(t, corpus.Input{}, "log.csv", fmt.Sprintf("case,activity,when\n1,b,%q\n1,a,%q\n", cell, strings.NewReplacer("05", "04", "367", "366", "878", "877").Replace(cell)))
		if last := c.ESDs[0].Steps[1]; last.Text != "b" || !last.Time.Equal(want) {
			t.Errorf("%s: the last step is %q at %v", cell, last.Text, last.Time)
		}
	}
}

func TestGivenPositionsAreKept(t *testing.T) {
	for content, want := range map[string]string{
		"esd,position,text\n1,30,c\n1,0,a\n1,20,\n": "[0 30]",
		"id,step 1,step 2,step 3\n1,a,,c\n":         "[1 3]",
		"esd,position,text\n1,5,a\n1,5,b\n":         "[1 2]",
	} {
		if got := fmt.Sprint(read(t, corpus.Input{}, "a.csv", content).Table().Col("position").Records()); got != want {
			t.Errorf("%q has the positions %s, want %s", content, got, want)
		}
	}
}
