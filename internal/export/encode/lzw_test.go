package encode

import (
	"bytes"
	"compress/lzw"
	"math/rand/v2"
	"testing"
)

func TestLZWGivesTheStandardLibrarysCodes(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	var encoder lzwEncoder
	for round := range 300 {
		// Runs and noise, from a single pixel to enough to fill the table many times.
		pixels := []byte{[]byte{0, unchanged}[round%2]}
		for range random.IntN(round*round/8 + 1) {
			pixels = append(pixels, bytes.Repeat([]byte{unchanged}, random.IntN(1<<(round%8)))...)
			pixels = append(pixels, byte(random.IntN(1+round%256)))
		}
		var want bytes.Buffer
		standard := lzw.NewWriter(&want, lzw.LSB, 8)
		if _, err := standard.Write(pixels); err != nil || standard.Close() != nil {
			t.Fatal(err)
		}
		if got := encoder.compress(pixels); !bytes.Equal(got, want.Bytes()) {
			t.Fatalf("round %d: %d pixels give %d bytes, which differ from the %d wanted",
				round, len(pixels), len(got), want.Len())
		}
	}
}
