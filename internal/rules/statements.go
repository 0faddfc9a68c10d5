package rules

// What a person lays down in a prompt, a sentence at a time and in their own words only:
//
//	Never touch legacy_orders.        standing: a clause opens with a ban
//	Commits must be signed.           standing: it has a word that makes a rule
//	All prices should be in cents.    standing: it says what every one should be
//	Ground rules:⏎- small commits     standing: it stands under such a head
//	It never finishes. I don't know.  neither: they tell, and order nothing
//	Let's go with Postgres.           a decision
//	The second one.                   a decision, where the assistant has just asked "Redis or Postgres?"

import (
	"iter"
	"slices"
	"strings"

	"archie/internal/lang"
	"archie/internal/prose"
)

// Statement is an instruction that is meant to last, or a decision.
type Statement struct {
	Words    string
	Standing bool
	Asked    string // the question that a decision answers, if any
	Option   string // the line that it picks by a letter or a number, if any
}

// Statements returns those of a prompt, which follows a reply.
func Statements(reply, prompt string) (found []Statement) {
	own := prose.OwnWords(prompt, nil)
	answers := answersTo(reply, prompt, own)
	underHead, listed := false, false
	for span := range prose.Sentences(own, prose.Careful) {
		words, sentence := prose.Unprefixed(span.In(prompt)), lang.Fold(prose.Unprefixed(span.In(own)))
		if strings.HasSuffix(strings.TrimRight(own[:span.Start], " \t"), "\n") {
			listed = isOption(span.In(own))
			underHead = underHead && listed
		}
		head, rest, hasColon := strings.Cut(sentence, ":")
		isHead := (hasColon || strings.HasPrefix(head, "#")) && len(head) <= longestHead && lang.RuleHeads.In(head)
		switch {
		case isHead && strings.Trim(rest, "* ") == "":
			underHead = true
		case bans(sentence) && (!endsAsking(sentence) || lang.Requests.Opens(sentence)):
			found = append(found, Statement{Words: words, Standing: true})
		case endsAsking(sentence):
		case isHead, underHead && listed, lang.Standing.In(sentence), lang.Universals.Opens(sentence) && lang.Duties.In(sentence):
			found = append(found, Statement{Words: words, Standing: true})
		case decides(sentence) && !slices.ContainsFunc(answers, func(s Statement) bool { return strings.Contains(s.Words, words) }):
			found = append(found, Statement{Words: words})
		}
	}
	return append(found, answers...)
}

// longestHead is how many bytes can stand before the colon of "A few rules for this repository:".
const longestHead = 50

func bans(sentence string) bool {
	for clause := range clausesOf(sentence) {
		if lang.Bans.Opens(clause) && !lang.NotBans.Opens(clause) {
			return true
		}
	}
	return false
}

func decides(sentence string) bool {
	for clause := range clausesOf(sentence) {
		if lang.Picks.Opens(clause) {
			return true
		}
	}
	return lang.Decisions.In(sentence)
}

// clausesOf cuts a folded sentence at each comma, colon, dash and "and", and leaves out the "please" that opens a part.
func clausesOf(sentence string) iter.Seq[string] {
	isBreak := func(r rune) bool { return strings.ContainsRune(",;:(—–，；：", r) }
	return func(yield func(string) bool) {
		for clause := range strings.FieldsFuncSeq(strings.ReplaceAll(sentence, " - ", ","), isBreak) {
			for {
				clause = strings.TrimLeft(clause, "* ")
				if n := lang.Leads.Opening(clause); n > 0 {
					clause = clause[n:]
					continue
				}
				if !yield(clause) {
					return
				}
				at := lang.Joins.Index(clause)
				if at < 0 {
					break
				}
				clause = clause[at+lang.Joins.Opening(clause[at:]):]
			}
		}
	}
}

// answersTo returns what a prompt decides of the questions that a reply ends on.
//
//	yes  "Redis or Postgres?" "Postgres."   "Want a test too?" "No."
//	no   "Redis or Postgres?" "Which is faster?"   "Want a test too?" "Yes."   "Paste the log." "Here it is."
func answersTo(reply, prompt, own string) []Statement {
	const short = 40 // letters; a longer answer shows that it is one
	closings := closingsOf(reply)
	if byNumber := answersByNumber(closings, reply, prompt); byNumber != nil {
		return byNumber
	}
	if picked := optionsPicked(reply, prompt); picked != nil {
		return picked
	}
	answer := openingOf(own)
	words, folded := answer.In(prompt), lang.Fold(answer.In(own))
	var asked []string
	for _, c := range closings {
		question := c.question.In(reply)
		decidable := HasQuestionMark(question) || lang.StanceOf(question).Chooses
		if decidable && (!c.offer || lang.Refusals.Opens(folded)) {
			asked = append(asked, c.context.In(reply), question)
		}
	}
	s := Statement{Words: words, Asked: prose.OneLine(strings.Join(asked, " "))}
	if s.Asked == "" || words == "" || words[0] == '/' {
		return nil
	}
	s.Option = optionNamed(reply, words)
	plainlyAnswers := s.Option != "" || lang.Verdicts.Opens(folded) || decides(folded) || shareATerm(s.Asked, folded)
	if prose.Size(words) > short && !plainlyAnswers {
		return nil
	}
	return []Statement{s}
}

// openingOf returns a prompt's first sentences, up to a question or a paste.
func openingOf(own string) (opening prose.Span) {
	const most = 3 // a longer prompt has turned to something else
	taken := 0
	for span := range prose.Sentences(own, prose.Careful) {
		if taken == most || endsAsking(span.In(own)) || span.Start-opening.End > len("\r\n\r\n") {
			break
		}
		opening.End = span.End
		taken++
	}
	return opening
}

func shareATerm(question, answer string) bool {
	terms := termsOf(question)
	return slices.ContainsFunc(termsOf(answer), func(term string) bool { return has(terms, term) })
}

// answersByNumber pairs numbered questions with the lines that have their numbers. "1. yes, 2. no" is left whole.
func answersByNumber(closings []closing, reply, prompt string) (found []Statement) {
	for line := range strings.Lines(prompt) {
		line = strings.TrimSpace(line)
		number := itemNumber(line)
		at := slices.IndexFunc(closings, func(c closing) bool { return number != "" && c.number == number })
		if at < 0 || endsAsking(line) || len(found) == len(closings) {
			continue
		}
		if len(numbersAnsweredIn(line)) > 1 {
			return nil
		}
		c := closings[at]
		found = append(found, Statement{Words: line, Asked: prose.OneLine(c.context.In(reply) + " " + c.question.In(reply))})
	}
	return found
}

// optionsPicked pairs each line of a prompt with the question that lists it, as a form does. It is all of them or none.
func optionsPicked(reply, prompt string) (found []Statement) {
	const longest = 2000 // bytes; no form's answers are more
	if len(prompt) > longest {
		return nil
	}
	askedBy, question := map[string][]string{}, ""
	for line := range strings.Lines(reply) {
		line = strings.TrimSpace(line)
		if option, listed := strings.CutPrefix(line, "- "); listed && HasQuestionMark(question) {
			askedBy[option] = append(askedBy[option], question)
		} else if line != "" {
			question = line
		}
	}
	for line := range strings.Lines(prompt) {
		line = strings.TrimSpace(line)
		switch questions := askedBy[line]; {
		case len(questions) > 0:
			found, askedBy[line] = append(found, Statement{Words: line, Asked: questions[0]}), questions[1:]
		case line != "":
			return nil
		}
	}
	return found
}

// optionNamed returns the reply's last line with the letter or the number that an answer opens or ends on.
//
//	yes  "B"   "b, but keep the file"   "let's do 2"
//	no   "A cache will do."   "1. yes, 2. no"
func optionNamed(reply, answer string) (option string) {
	answer = lang.Fold(strings.TrimRight(answer, ".!) "))
	label, _, _ := strings.Cut(answer, ",")
	if len(label) > 1 {
		label = answer[strings.LastIndexByte(answer, ' ')+1:]
	}
	if len(label) != 1 {
		return ""
	}
	for line := range strings.Lines(reply) {
		line = strings.TrimLeft(strings.TrimSpace(line), "#*-( ")
		start := lang.Fold(prose.Head(line, limits.clause))
		rest, named := strings.CutPrefix(strings.TrimLeft(start[lang.OptionNames.Opening(start):], " "), label)
		if named && isOption(line) && strings.ContainsAny(prose.Head(rest, 1), ".):* ") {
			option = strings.ReplaceAll(line, "**", "")
		}
	}
	return option
}
