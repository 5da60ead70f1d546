package parallel

import (
	"bufio"
	"bytes"
	"io"
)

// Write spells out the parts of a text on all cores, a few at a time, and writes them in order.
func Write(w io.Writer, parts int, spell func(i int, part *bufio.Writer)) error {
	texts := make([]bytes.Buffer, 8*All())
	for first := 0; first < parts; first += len(texts) {
		Each(min(len(texts), parts-first), func(i int) {
			part := bufio.NewWriter(&texts[i])
			spell(first+i, part)
			_ = part.Flush() // a buffer takes all
		})
		for i := range texts {
			if _, err := texts[i].WriteTo(w); err != nil {
				return err
			}
		}
	}
	return nil
}
