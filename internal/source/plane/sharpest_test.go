package plane_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/source/plane"
)

// reflected is the product with a matrix of given eigenvalues, whose eigenvectors are the axes seen in a mirror.
func reflected(eigenvalues []float64) (multiply plane.HessianProduct, reflect func([]float64) []float64) {
	random := rand.New(rand.NewPCG(1, 2))
	normal := make([]float64, len(eigenvalues))
	for i := range normal {
		normal[i] = random.NormFloat64()
	}
	floats.Scale(1/floats.Norm(normal, 2), normal)
	reflect = func(v []float64) []float64 {
		return floats.AddScaledTo(make([]float64, len(v)), v, -2*floats.Dot(v, normal), normal)
	}
	return func(v []float64) ([]float64, error) {
		inMirror := reflect(v)
		floats.Mul(inMirror, eigenvalues)
		return reflect(inMirror), nil
	}, reflect
}

func spectrum(size int, first ...float64) []float64 {
	return append(first, floats.Span(make([]float64, size), -1, 1)...)
}

func TestSharpestFindsTheTwoLargestEigenvalues(t *testing.T) {
	for name, eigenvalues := range map[string][]float64{
		"apart":                   spectrum(500, 9, 4),
		"equal":                   spectrum(500, 5, 5, 4),
		"close to the rest":       spectrum(500, 1.1, 1.05),
		"beside a larger one < 0": spectrum(500, 3, 2, -50),
		"of two parameters":       {2, -7},
		"of rank one":             {3, 0, 0, 0, 0},
		"with a small basis":      spectrum(3_000_000, 9, 4, 2),
	} {
		multiply, reflect := reflected(eigenvalues)
		p, got, err := plane.Sharpest(make([]float64, len(eigenvalues)), multiply)
		if err != nil || !floats.EqualApprox(got[:], eigenvalues[:2], 1e-4) {
			t.Fatalf("%s: got %v and %v, want %v", name, got, err, eigenvalues[:2])
		}
		if math.Abs(floats.Dot(p.X, p.Y)) > 1e-9 || math.Abs(floats.Norm(p.Y, 2)-1) > 1e-9 {
			t.Errorf("%s: the directions are not orthonormal", name)
		}
		if inPlane := floats.Norm(reflect(p.X)[:2], 2); inPlane < 0.999 {
			t.Errorf("%s: only %v of x is along the first two eigenvectors", name, inPlane)
		}
	}
}

func TestSharpestRefusesAHessianWithNoAnswer(t *testing.T) {
	for want, eigenvalues := range map[string][]float64{
		"is zero": {0, 0, 0}, "not finite": {1, math.Inf(1)}, "two parameters": {1},
	} {
		multiply, _ := reflected(eigenvalues)
		_, _, err := plane.Sharpest(make([]float64, len(eigenvalues)), multiply)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", eigenvalues, err, want)
		}
	}
}
