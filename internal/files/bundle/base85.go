package bundle

import (
	"encoding/binary"
	"errors"
	"slices"
)

// digits run from ( to ~ but for < and \, and with ! for >. So none can end a string, a script or an element.
const digits = "()*+,-./0123456789:;=!?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~"

// AppendBase85 spends five characters on four bytes, where Base64 would make a page half a megabyte larger. It fills
// the last four up with zeros.
func AppendBase85(text, data []byte) []byte {
	text = slices.Grow(text, len(data)/4*5+5)
	for group := range slices.Chunk(data, 4) {
		var word [4]byte
		copy(word[:], group)
		value := binary.LittleEndian.Uint32(word[:])
		for range 5 {
			text = append(text, digits[value%85])
			value /= 85
		}
	}
	return text
}

// fromBase85 leaves it to the archive's checksums to find a wrong digit.
func fromBase85(text string) ([]byte, error) {
	if len(text)%5 != 0 {
		return nil, errors.New("the page's content is cut short")
	}
	var values [256]uint32
	for value, digit := range digits {
		values[digit] = uint32(value)
	}
	data := make([]byte, 0, len(text)/5*4)
	for ; text != ""; text = text[5:] {
		var word uint32
		for i := 4; i >= 0; i-- {
			word = 85*word + values[text[i]]
		}
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data, nil
}
