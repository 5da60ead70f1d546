package handout_test

import (
	"io"
	"testing"

	"errorscape/internal/tests/fixture"
)

func BenchmarkCycle(b *testing.B) {
	h := newHandout(b, fixture.Scene(b, "4-2-1"), 1)
	formats := map[string]func(io.Writer) error{
		"text": h.Text, "markdown": h.Markdown, "latex": h.LaTeX, "pdf": h.PDF, "json": h.JSON,
	}
	for name, write := range formats {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := write(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
