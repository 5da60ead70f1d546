package gpu

import (
	"cmp"
	"time"

	"errorscape/render"
	"errorscape/shaders"
)

const (
	// briefDraw is the time to aim for. A window's frames wait behind each draw.
	briefDraw = 50 * time.Millisecond
	// longestDraw keeps well under the two seconds after which Windows resets the graphics driver.
	longestDraw = 700 * time.Millisecond
	// firstEffort is the multiplications of a shader's first draw. The slowest card does them in a brief one, and
	// they cover the whole surface of a small network.
	firstEffort = 2e7
	// mostGrowth bounds a draw by the one before, since a short time is mostly noise.
	mostGrowth = 8
)

// pacer sizes each draw of a shader by the time that the earlier ones took. Its zero value has seen none.
type pacer struct {
	// effort is the multiplications that the next draw can afford.
	effort float64
	// quickest is the least time that any draw has taken.
	quickest time.Duration
}

// nextRuns is how often the next draw should run a shader that takes runEffort multiplications.
func (p *pacer) nextRuns(runEffort float64) int {
	affordable := cmp.Or(p.effort, firstEffort) / runEffort
	return int(min(max(affordable, shaders.ComputeGroup), render.MostRuns))
}

// observe takes in the time of a draw.
func (p *pacer) observe(runs int, runEffort float64, took time.Duration) {
	took = max(took, time.Microsecond) // a coarse clock may not have ticked
	p.quickest = min(cmp.Or(p.quickest, took), took)

	// A card takes as long over a few runs as over thousands, which it does side by side. Where even a few take more
	// than a brief draw, smaller draws would only leave it idle.
	aim := min(max(briefDraw, 2*p.quickest), longestDraw)
	fitting := float64(runs) * runEffort * min(aim.Seconds()/took.Seconds(), mostGrowth)
	if took > aim {
		p.effort = fitting
		return
	}
	// The small draw that ends a batch is no reason to shrink the next.
	p.effort = max(cmp.Or(p.effort, firstEffort), fitting)
}
