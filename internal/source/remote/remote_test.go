package remote_test

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/source"
	"errorscape/internal/source/remote"
	"errorscape/internal/source/sourcetest"
)

// peer stands in for Python. Its model is one matrix of two rows, and its loss the sum of their squares.
type peer struct {
	vectors map[int][]float64
	size    int
}

func (p peer) serve(requests *bufio.Reader, answers io.Writer) error {
	for {
		line, err := requests.ReadBytes('\n')
		var r remote.Request
		if err := errors.Join(err, json.Unmarshal(line, &r)); err != nil {
			return err
		}
		if p.vectors[r.Vector] == nil {
			p.vectors[r.Vector] = make([]float64, p.size)
		}
		part := p.vectors[r.Vector][r.First:][:r.Count]
		switch r.Call {
		case remote.Read:
			err = binary.Write(answers, binary.LittleEndian, part)
		case remote.Write:
			err = binary.Read(requests, binary.LittleEndian, part)
		case remote.Evaluate:
			err = binary.Write(answers, binary.LittleEndian, p.losses(r))
		}
		if err != nil {
			return err
		}
	}
}

func (p peer) losses(r remote.Request) (losses []float64) {
	for _, mixture := range r.Mixtures {
		weights := make([]float64, p.size)
		for i, vector := range r.Vectors {
			floats.AddScaled(weights, mixture.Parameters[i], p.vectors[vector])
		}
		losses = append(losses, floats.Dot(weights, weights))
	}
	return losses
}

func randomPlane(t *testing.T, weights []float64, seed uint64) (*remote.Source, peer) {
	t.Helper()
	requests, out := io.Pipe()
	in, answers := io.Pipe()
	p := peer{vectors: map[int][]float64{remote.Own: weights}, size: len(weights)}
	go func() { _ = answers.CloseWithError(p.serve(bufio.NewReader(requests), answers)) }()
	t.Cleanup(func() { _ = out.Close() })
	conn, _, err := remote.NewConn(io.MultiReader(strings.NewReader("\n"), in), out)
	if err != nil {
		t.Fatal(err)
	}
	model := &remote.Model{Conn: conn, Vectors: 1, Digest: fmt.Sprint(weights[:4])}
	model.Tensors = []remote.Tensor{{Shape: []int{2, len(weights) / 2}, Trainable: true}}
	model.Metrics = []remote.Metric{{Name: "loss"}}
	s, err := model.Random(remote.Own, seed)
	if err == nil {
		_, err = model.Measure(remote.Own) // after which the peer is at rest
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, p
}

func TestConformance(t *testing.T) {
	open := func(t *testing.T, first float64, seed uint64) source.Source {
		s, _ := randomPlane(t, []float64{first, 2, 3, 4}, seed)
		return s
	}
	sourcetest.Run(t, sourcetest.Subject{
		Open:     func(t *testing.T) source.Source { return open(t, 1, 0) },
		Variants: map[string]source.Source{"the weights": open(t, 5, 0), "the seed": open(t, 1, 1)},
		X:        [2]float64{-1, 1},
		Y:        [2]float64{-1, 1},
	})
}

func TestAFilterThatIsLongerThanARequestIsNormalisedWhole(t *testing.T) {
	const length = 300_000
	weights := slices.Concat(slices.Repeat([]float64{1}, length), slices.Repeat([]float64{3}, length))
	s, p := randomPlane(t, weights, 0)
	for _, direction := range s.Directions {
		for row, size := range []float64{1, 3} {
			got, want := floats.Norm(p.vectors[direction][row*length:][:length], 2), size*math.Sqrt(length)
			if math.Abs(got/want-1) > 1e-9 {
				t.Errorf("row %d has the length %v, want %v", row, got, want)
			}
		}
	}
}
