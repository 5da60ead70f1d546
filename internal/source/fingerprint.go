package source

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"math"

	"errorscape/nn"
)

// Fingerprint is a SHA-256 digest of everything that decides some heights.
type Fingerprint [sha256.Size]byte

// String spells the fingerprint in hexadecimal.
func (f Fingerprint) String() string { return hex.EncodeToString(f[:]) }

// Hasher builds a fingerprint. Each list or text is written with its length, so no two sequences of them run together.
type Hasher struct {
	hash    hash.Hash
	pending []byte
}

// NewHasher starts a fingerprint. The domain keeps different kinds of thing apart.
func NewHasher(domain string) *Hasher {
	h := &Hasher{hash: sha256.New()}
	h.Text(domain)
	return h
}

func (h *Hasher) word(bits uint64) {
	const blockSize = 8 << 10
	h.pending = binary.LittleEndian.AppendUint64(h.pending, bits)
	if len(h.pending) >= blockSize {
		h.flush()
	}
}

func (h *Hasher) flush() {
	h.hash.Write(h.pending)
	h.pending = h.pending[:0]
}

// Text adds some strings.
func (h *Hasher) Text(texts ...string) {
	for _, text := range texts {
		h.word(uint64(len(text)))
		h.pending = append(h.pending, text...)
	}
}

// Ints adds a list of whole numbers.
func (h *Hasher) Ints(values ...int) {
	h.word(uint64(len(values)))
	for _, value := range values {
		h.word(uint64(value))
	}
}

// Floats adds a list of numbers.
func (h *Hasher) Floats(values ...float64) {
	h.word(uint64(len(values)))
	for _, value := range values {
		h.word(math.Float64bits(value))
	}
}

// Bool adds a flag.
func (h *Hasher) Bool(flag bool) {
	if flag {
		h.word(1)
	} else {
		h.word(0)
	}
}

// Fingerprint adds the fingerprint of a part.
func (h *Hasher) Fingerprint(part Fingerprint) { h.pending = append(h.pending, part[:]...) }

// Task adds a network's shape, its loss and its patterns. Functions are told apart by their names.
func (h *Hasher) Task(task nn.Task) {
	h.Ints(task.Network.Inputs, len(task.Network.Layers), len(task.Patterns))
	for _, layer := range task.Network.Layers {
		h.Ints(layer.Units)
		h.Text(layer.Activation.Name)
	}
	h.Text(task.Loss.Name)
	h.Floats(task.Scale())
	for _, pattern := range task.Patterns {
		h.Floats(pattern.Input...)
		h.Floats(pattern.Target...)
	}
}

// Sum returns the fingerprint of all that has been added.
func (h *Hasher) Sum() Fingerprint {
	h.flush()
	return Fingerprint(h.hash.Sum(nil))
}
