package palette

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// score is how badly a query matches an entry.
type score struct {
	// missing counts the query's words that match nothing, and misspelt those that only nearly match.
	missing, misspelt int
	// distance is small where the words are whole and in the title, and least where they are all of it.
	distance int
}

func (s score) compareFaults(other score) int {
	return cmp.Or(cmp.Compare(s.missing, other.missing), cmp.Compare(s.misspelt, other.misspelt))
}

// matching returns the entries that a query's words match, in any order, the best first. It forgives a word that is
// misspelt or matches nothing, but only if no entry does without that. An empty query matches all.
func matching(entries []entry, query string) (found []entry) {
	words := withoutFillers(wordsOf(query))
	if len(words) == 0 {
		return entries
	}
	type scored struct {
		entry
		score
	}
	var ranked []scored
	for _, e := range entries {
		if s := e.score(words); s.missing < len(words) {
			ranked = append(ranked, scored{e, s})
		}
	}
	slices.SortStableFunc(ranked, func(a, b scored) int {
		return cmp.Or(a.compareFaults(b.score), cmp.Compare(a.distance, b.distance))
	})
	for _, candidate := range ranked {
		if candidate.compareFaults(ranked[0].score) == 0 {
			found = append(found, candidate.entry)
		}
	}
	return found
}

// wordsOf splits a text at spaces and punctuation, in lower case. A name such as 1-1-1 or Ctrl+S is one word.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(char rune) bool {
		return unicode.IsSpace(char) || strings.ContainsRune(`,.;:?!()"_`, char)
	})
}

// withoutFillers drops the small words of a question, unless there are no others.
func withoutFillers(words []string) []string {
	fillers := strings.Fields("a an the to of in on for how do i can my")
	kept := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(fillers, word) })
	if len(kept) == 0 {
		return words
	}
	return kept
}

func (e entry) score(query []string) (s score) {
	// The fields are in the order of their weight.
	fields := [][]string{
		wordsOf(e.Title + " " + strings.Join(e.inputs, " ")),
		wordsOf(e.Synonyms),
		wordsOf(e.Note + " " + e.section),
	}
	all := slices.Concat(fields...)
	if slices.Equal(query, withoutFillers(wordsOf(e.Title))) {
		return score{distance: -1}
	}
	for _, word := range query {
		distance, found := nearest(word, fields)
		switch {
		case found:
			s.distance += distance
		case slices.ContainsFunc(all, func(known string) bool { return resembles(word, known) }):
			s.misspelt++
		default:
			s.missing++
		}
	}
	return s
}

// nearest finds a word in the first field that has it, whole or as the start of one.
func nearest(word string, fields [][]string) (distance int, found bool) {
	for i, field := range fields {
		if slices.Contains(field, word) {
			return 2 * i, true
		}
		if slices.ContainsFunc(field, func(known string) bool { return strings.HasPrefix(known, word) }) {
			return 2*i + 1, true
		}
	}
	return 0, false
}

// resembles reports whether a word is a part of a known one, is that with an ending, or is a misspelling of its start.
func resembles(word, known string) bool {
	const shortest = 3
	typed, letters := []rune(word), []rune(known)
	if min(len(typed), len(letters)) < shortest {
		return false
	}
	ending, hasStem := strings.CutPrefix(word, strings.TrimSuffix(known, "e"))
	if strings.Contains(known, word) || hasStem && slices.Contains([]string{"s", "es", "ed", "ing"}, ending) {
		return true
	}
	start := letters[:min(len(typed), len(letters))]
	slips := min(levenshtein.ComputeDistance(word, known), levenshtein.ComputeDistance(word, string(start)))
	swapped := slips == 2 && slices.Equal(slices.Sorted(slices.Values(typed)), slices.Sorted(slices.Values(start)))
	return swapped || slips <= min(len(typed)/4, 2)
}
