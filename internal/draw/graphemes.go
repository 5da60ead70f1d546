package draw

import (
	"slices"

	"github.com/rivo/uniseg"
)

// graphemeBoundaries returns the byte offset at which each grapheme cluster starts, and then the text's length.
// A cluster is what a reader takes for one character, such as a letter with its accents.
func graphemeBoundaries(text string) (boundaries []int) {
	offset := 0
	for _, cluster := range graphemes(text) {
		boundaries = append(boundaries, offset)
		offset += len(cluster)
	}
	return append(boundaries, len(text))
}

// graphemes splits text into its grapheme clusters. go-text's segmenter would split the second of two joined emoji.
func graphemes(text string) (clusters []string) {
	state := -1
	for text != "" {
		var cluster string
		cluster, text, _, state = uniseg.FirstGraphemeClusterInString(text, state)
		clusters = append(clusters, cluster)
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
