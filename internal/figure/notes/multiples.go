package notes

import (
	"slices"
	"strings"

	"errorscape/internal/figure/content"
)

// Subject is one of several plots, with its heading and the lines that it would have alone.
type Subject struct {
	Plot    *content.Plot
	Heading string
	Lines   []string
}

// Divide returns the lines that are true of every plot, and for each plot those that are left. Where the plots descend
// in different ways, each has only what sets its own apart and is not in its heading.
func Divide(subjects []Subject) (common []string, own [][]string) {
	var lines, phrases [][]string
	for _, s := range subjects {
		lines = append(lines, s.Lines)
		phrases = append(phrases, s.descentPhrases())
	}
	common, own = inCommon(lines)
	if slices.ContainsFunc(phrases, func(p []string) bool { return p == nil }) {
		return common, own
	}
	shared, apart := inCommon(phrases)
	if len(slices.Concat(apart...)) == 0 {
		return common, own
	}
	for i, s := range subjects {
		heading := strings.Split(strings.ToLower(s.Heading), ", ")
		inHeading := func(words string) bool {
			return slices.Contains(heading, strings.ToLower(strings.ReplaceAll(words, "\u00a0", " ")))
		}
		said := func(phrase string) bool {
			isOptimizer := phrase == phrases[i][0] && inHeading(s.Plot.Land.Descent(0).Optimizer.String())
			return isOptimizer || inHeading(phrase)
		}
		at := slices.Index(own[i], descentNote(s.Plot)[0])
		own[i] = slices.Replace(own[i], at, at+1, listed(slices.DeleteFunc(apart[i], said))...)
	}
	return append(listed(shared), common...), own
}

// descentPhrases is nil unless the plot has a line that says how all its paths descend.
func (s Subject) descentPhrases() []string {
	line := descentNote(s.Plot)
	if s.Plot.IsRace() || line == nil || !slices.Contains(s.Lines, line[0]) {
		return nil
	}
	return s.Plot.Phrases(s.Plot.Land.Descent(0))
}

// inCommon returns the texts that all of some lists have, and the rest of each.
func inCommon(lists [][]string) (common []string, rest [][]string) {
	everywhere := func(text string) bool {
		return !slices.ContainsFunc(lists, func(list []string) bool { return !slices.Contains(list, text) })
	}
	for _, list := range lists {
		rest = append(rest, slices.DeleteFunc(slices.Clone(list), everywhere))
	}
	return slices.DeleteFunc(slices.Clone(lists[0]), func(text string) bool { return !everywhere(text) }), rest
}

// listed returns one line, or none for no phrases.
func listed(phrases []string) []string {
	if len(phrases) == 0 {
		return nil
	}
	return []string{strings.Join(phrases, ", ")}
}

// RunOn joins all but the first few lines into one paragraph.
func RunOn(lines []string, apart int) []string {
	if len(lines) <= apart+1 {
		return lines
	}
	var sentences []string
	for _, line := range lines[apart:] {
		sentences = append(sentences, strings.TrimSuffix(line, ".")+".")
	}
	return append(slices.Clone(lines[:apart]), strings.Join(sentences, " "))
}
