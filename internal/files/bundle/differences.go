package bundle

import (
	"encoding/binary"
	"slices"
)

const wordBytes = 8

// toDifferences rewrites a file of smooth float64 heights so that it compresses better, and loses no bit of any file.
// Each word becomes its difference from the line through the two before it. The differences' first bytes are then
// put together, and so on, since their high ones are nearly all alike.
func toDifferences(file []byte) []byte {
	planes := slices.Clone(file) // whose last few bytes stay
	count := len(file) / wordBytes
	var last, slope uint64
	for i := range count {
		word := binary.LittleEndian.Uint64(file[i*wordBytes:])
		difference := word - (last + slope)
		slope = word - last
		last = word
		for place := range wordBytes {
			planes[place*count+i] = byte(difference >> (8 * place))
		}
	}
	return planes
}

// fromDifferences undoes [toDifferences].
func fromDifferences(planes []byte) []byte {
	file := slices.Clone(planes)
	count := len(file) / wordBytes
	var word, slope uint64
	for i := range count {
		for place := range wordBytes {
			slope += uint64(planes[place*count+i]) << (8 * place)
		}
		word += slope
		binary.LittleEndian.PutUint64(file[i*wordBytes:], word)
	}
	return file
}
