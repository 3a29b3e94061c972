package english

import "strings"

// IsStopWord reports whether a word in lower case says nothing of a text's subject:
// a function word, a courtesy, or a verb that suits any subject.
func IsStopWord(word string) bool {
	const others = " hello hi bye goodbye thank thanks sorry okay ok yeah sure right well um uh" +
		" do does did don have has had get got go going went want wanted need needed like know let help ll re ve s t d m "
	return functionKind(word) != content || strings.Contains(others, " "+word+" ")
}
