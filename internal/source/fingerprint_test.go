package source_test

import (
	"testing"

	"errorscape/internal/source"
)

// The digest is Python's: hashlib.sha256(struct.pack("<Q4sQdd", 4, b"test", 2, 1.5, -2)).
func TestAFingerprintDoesNotDependOnTheProcess(t *testing.T) {
	h := source.NewHasher("test")
	h.Floats(1.5, -2)
	const want = "cd18275eec152c7a85814ebed475221dab287ac215ca4627df1efd52411264cb"
	if got := h.Sum().String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPartsOfAFingerprintDoNotRunTogether(t *testing.T) {
	long := make([]float64, 5000)
	seen := map[source.Fingerprint]string{}
	for name, write := range map[string]func(h *source.Hasher){
		"ab, c":           func(h *source.Hasher) { h.Text("ab", "c") },
		"a, bc":           func(h *source.Hasher) { h.Text("a", "bc") },
		"1 2, 3":          func(h *source.Hasher) { h.Floats(1, 2); h.Floats(3) },
		"1, 2 3":          func(h *source.Hasher) { h.Floats(1); h.Floats(2, 3) },
		"1 before a list": func(h *source.Hasher) { h.Floats(1); h.Floats(long...) },
		"2 before a list": func(h *source.Hasher) { h.Floats(2); h.Floats(long...) },
	} {
		h := source.NewHasher("test")
		write(h)
		if other, taken := seen[h.Sum()]; taken {
			t.Errorf("%q and %q have one fingerprint", name, other)
		}
		seen[h.Sum()] = name
	}
}
