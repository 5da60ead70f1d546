package scene

import (
	"cmp"
	"slices"

	"errorscape/assets"
)

// The values of Model.Data that are drawn from a seed.
const (
	DataCircles = "circles"
	DataLine    = "line"
	DataSpiral  = "spiral"
)

// MaxPoints is the most points that can be placed by hand.
const MaxPoints = 2000

// GeneratedData lists the built-in data that is drawn from a seed.
func GeneratedData() []string { return []string{DataCircles, DataLine, DataSpiral} }

// IsBuiltInData reports whether a value of Model.Data names no file.
func IsBuiltInData(name string) bool {
	_, stored := assets.Data(name)
	return stored || slices.Contains(GeneratedData(), name)
}

// SeedOfData returns the seed from which generated data is drawn.
func (m Model) SeedOfData() uint64 { return uint64(*cmp.Or(m.DataSeed, new(0.0))) }

func parseSeed(text string) (*float64, error) {
	seed, err := ParseNumber(text)
	return &seed, err
}

func checkSeed(seed *float64) error { return HyperparameterNamed(SeedKey).Check(*seed) }
