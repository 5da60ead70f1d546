package draw

import (
	"slices"

	"github.com/go-text/typesetting/segmenter"
)

// graphemeBoundaries returns the byte offset at which each grapheme cluster starts, and then the text's length.
// A cluster is what a reader takes for one character, such as a letter with its accents.
func graphemeBoundaries(text string) (boundaries []int) {
	var offsets []int
	for offset := range text {
		offsets = append(offsets, offset)
	}
	var segments segmenter.Segmenter
	segments.Init([]rune(text))
	for graphemes := segments.GraphemeIterator(); graphemes.Next(); {
		boundaries = append(boundaries, offsets[graphemes.Grapheme().Offset])
	}
	return append(boundaries, len(text))
}

// graphemes splits text into its grapheme clusters.
func graphemes(text string) (clusters []string) {
	boundaries := graphemeBoundaries(text)
	for i, end := range boundaries[1:] {
		clusters = append(clusters, text[boundaries[i]:end])
	}
	return clusters
}

// NextGrapheme returns the first boundary between grapheme clusters after a byte offset, or the text's length.
func NextGrapheme(text string, offset int) int {
	boundaries := graphemeBoundaries(text)
	next, _ := slices.BinarySearch(boundaries, offset+1)
	return boundaries[min(next, len(boundaries)-1)]
}

// PreviousGrapheme returns the last boundary between grapheme clusters before a byte offset, or 0.
func PreviousGrapheme(text string, offset int) int {
	boundaries := graphemeBoundaries(text)
	next, _ := slices.BinarySearch(boundaries, offset)
	return boundaries[max(next-1, 0)]
}
