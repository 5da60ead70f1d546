// Package sourcetest is the conformance suite that every [source.Source] must pass, and a source for other tests.
package sourcetest

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Subject is a source to be tested.
type Subject struct {
	// Open makes the source afresh, from nothing that an earlier call has made.
	Open func(t *testing.T) source.Source
	// Variants has, by what was changed, sources that are like it but for their heights.
	Variants map[string]source.Source
	// X and Y are ranges over which the surface is defined, and not level.
	X, Y [2]float64
	// Shaders makes a GL context current, and returns a sampler for each of its back ends that runs shaders.
	// It is called only for a [source.Shadable].
	Shaders func(t *testing.T) map[source.Backend]source.Sampler
}

// Run tests the contract of [source.Source], and that of each ability that the source has.
func Run(t *testing.T, subject Subject) {
	t.Helper()
	s := suite{Subject: subject, source: subject.Open(t)}
	random := rand.New(rand.NewPCG(1, 2))
	s.x = between(random, subject.X, 13)
	s.y = between(random, subject.Y, 7)
	s.points = source.Grid(s.x, s.y).Pairs()
	s.heights = heightsOf(t, s.source, source.Grid(s.x, s.y))

	t.Run("metrics", s.metrics)
	t.Run("order and bulk", s.orderAndBulk)
	t.Run("cancellation", s.cancellation)
	t.Run("concurrency", s.concurrency)
	t.Run("fingerprints", s.fingerprints)
	t.Run("properties", s.properties)
	s.abilities(t)
}

// suite has a subject's heights over a small uneven grid, with which all else must agree.
type suite struct {
	Subject
	source  source.Source
	x, y    []float64
	points  [][2]float64
	heights []float64
}

// between returns so many values within a range, in rising order.
func between(random *rand.Rand, ends [2]float64, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = ends[0] + (ends[1]-ends[0])*random.Float64()
	}
	slices.Sort(values)
	return values
}

func heightsOf(t *testing.T, src source.Source, points source.Points) []float64 {
	t.Helper()
	heights, err := source.Heights(parallel.Now(), src, points)
	if err != nil {
		t.Fatal(err)
	}
	return heights
}

// identical takes NaN for equal to itself.
func identical(a, b []float64) bool { return slices.Compare(a, b) == 0 }

// near reports whether two values differ by at most a share of the wanted one's size, or of 1 if that is more.
func near(got, want, share float64) bool { return math.Abs(got-want) <= share*max(math.Abs(want), 1) }

func (s suite) metrics(t *testing.T) {
	for _, points := range []source.Points{source.Grid(s.x, s.y), source.List()} {
		metrics, err := s.source.Sample(parallel.Now(), points)
		if err != nil || len(metrics) == 0 {
			t.Fatalf("%d points give %d metrics, and the error %v", points.Len(), len(metrics), err)
		}
		names := map[string]bool{"": true}
		for _, metric := range metrics {
			if names[metric.Name] || len(metric.Values) != points.Len() {
				t.Errorf("the metric %q has %d values for %d points", metric.Name, len(metric.Values), points.Len())
			}
			names[metric.Name] = true
		}
	}
	if cost := s.source.Cost(); !(cost > 0) || math.IsInf(cost, 0) {
		t.Errorf("a point costs %v", cost)
	}
	if !(slices.Min(s.heights) < slices.Max(s.heights)) {
		t.Errorf("the subject's ranges have a hole, or are level: %v", s.heights)
	}
}

func (s suite) orderAndBulk(t *testing.T) {
	order := rand.New(rand.NewPCG(3, 4)).Perm(len(s.points))
	var shuffled [][2]float64
	for _, i := range order {
		shuffled = append(shuffled, s.points[i])
	}
	for k, got := range heightsOf(t, s.source, source.List(shuffled...)) {
		alone := heightsOf(t, s.source, source.List(shuffled[k]))[0]
		if want := s.heights[order[k]]; got != want || alone != want {
			t.Fatalf("%v has the height %v in a grid, %v in a list and %v alone", shuffled[k], want, got, alone)
		}
	}
	for _, cores := range []int{1, 5} {
		job := parallel.Now()
		job.Cores = cores
		got, err := source.Heights(job, s.source, source.Grid(s.x, s.y))
		if err != nil || !identical(got, s.heights) {
			t.Errorf("on %d cores the heights differ; the error is %v", cores, err)
		}
	}
}

func (s suite) cancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job := parallel.Watched(func(float64) { cancel() })
	job.Context = ctx
	// The first job is cancelled midway if the source reports progress, and the second before it starts.
	for range 2 {
		got, err := source.Heights(job, s.source, source.Grid(s.x, s.y))
		if !errors.Is(err, ctx.Err()) || err == nil && !identical(got, s.heights) {
			t.Errorf("a job whose error is %v gives the error %v", ctx.Err(), err)
		}
		cancel()
	}
	if !identical(heightsOf(t, s.source, source.Grid(s.x, s.y)), s.heights) {
		t.Error("the heights have changed after a cancelled job")
	}
}

// concurrency uses a fresh source, so that the race detector sees whatever it computes on first use.
func (s suite) concurrency(t *testing.T) {
	fresh := s.Open(t)
	want := s.source.Fingerprint()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			got, err := source.Heights(parallel.Now(), fresh, source.Grid(s.x, s.y))
			if err != nil || !identical(got, s.heights) || fresh.Fingerprint() != want {
				t.Errorf("beside other goroutines the heights or the fingerprint differ; the error is %v", err)
			}
		})
	}
	group.Wait()
}

func (s suite) fingerprints(t *testing.T) {
	if !source.Same(s.source, s.Open(t)) {
		t.Error("the fingerprint changes when the source is opened again")
	}
	owners := map[source.Fingerprint]string{s.source.Fingerprint(): "nothing"}
	for name, variant := range s.Variants {
		if identical(heightsOf(t, variant, source.Grid(s.x, s.y)), s.heights) {
			t.Errorf("a change of %s leaves the heights as they were, and so tests nothing", name)
		}
		if owner, taken := owners[variant.Fingerprint()]; taken {
			t.Errorf("a change of %s gives the same fingerprint as a change of %s", name, owner)
		}
		owners[variant.Fingerprint()] = name
	}
}

func (s suite) properties(t *testing.T) {
	properties := source.PropertiesOf(s.source)
	if properties.Rate && (slices.Min(s.heights) < 0 || slices.Max(s.heights) > 1) {
		t.Errorf("a rate goes from %v to %v", slices.Min(s.heights), slices.Max(s.heights))
	}
	if _, ok := s.source.(source.Evaluator); properties.Singular && !ok {
		t.Error("a singular source must be an evaluator, so that it can be searched")
	}
}
