package plot_test

import (
	"fmt"
	"math"
	"testing"

	"errorscape/internal/plot"
	"errorscape/internal/tests/fixture"
)

// descending returns the timeline of plain descent along x from 0.9, on a formula that is 0 at the origin.
func descending(t *testing.T, formula string, rate float64, steps int) (plot.Timeline, plot.Path) {
	t.Helper()
	const rest = "x.range = [-1, 1]\ny.range = [-1, 1]\nz.range = [0, 1000]\ngrid = [9, 9]\n" +
		"[training]\nrate = %v\nsteps = %d\n[[path]]\nstart = [0.9, 0]"
	_, paths, trails := build(t, fixture.Formula(t, formula, fmt.Sprintf(rest, rate, steps)))
	return plot.NewTimeline(trails), paths[0]
}

// speedAt returns how far along x a step goes for each second of its playing time.
func speedAt(timeline plot.Timeline, path plot.Path, step int) float64 {
	share := timeline.Fraction(float64(step+1)) - timeline.Fraction(float64(step))
	return (path.Points[step].X - path.Points[step+1].X) / (share * timeline.Seconds())
}

func TestABallSlowsDownAsItsStepsShrink(t *testing.T) {
	t.Parallel()
	for _, steps := range []int{100, 500, 20_000} {
		// Each step is 0.9 of the one before, so after 13 they are a quarter as long, and after 44 a hundredth.
		timeline, path := descending(t, "x^2 + y^2", 0.05, steps)
		for step := range 80 {
			if speedAt(timeline, path, step+1) >= speedAt(timeline, path, step) {
				t.Fatalf("of %d steps, step %d is no faster than the next", steps, step)
			}
		}
		first := speedAt(timeline, path, 0)
		quarter, hundredth := speedAt(timeline, path, 13)/first, speedAt(timeline, path, 44)/first
		if quarter > 0.51 || hundredth > 0.1 {
			t.Errorf("of %d steps, the speed falls to %v and then %v of the first", steps, quarter, hundredth)
		}
	}
}

func TestARunOfAMillionStepsCanBeWatched(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, formula string
		rate          float64
	}{
		{"over at once", "x^2 + y^2", 0.05},
		{"an endless crawl", "x^4 + y^2", 0.05},
		{"tiny steps throughout", "x^2 + y^2", 2e-6},
	} {
		timeline, path := descending(t, c.formula, c.rate, 1_000_000)
		// reaching returns the first step that has covered a share of the way.
		reaching := func(share float64) (step int) {
			for path.Points[step].X > 0.9*(1-share) {
				step++
			}
			return step
		}
		halfway, nearlyThere := reaching(0.5), reaching(0.9)
		seconds := timeline.Seconds() * timeline.Fraction(float64(halfway))
		slowing := speedAt(timeline, path, nearlyThere) / speedAt(timeline, path, 0)
		if seconds < 2 || seconds > 10 || math.IsNaN(slowing) || slowing > 0.5 {
			t.Errorf("%s: half the way takes %v s, and the speed falls to %v of the first", c.name, seconds, slowing)
		}
	}
}
