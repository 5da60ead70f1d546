package render

import "time"

// dynamicResolution shrinks reduced backdrops while frames are late, and lets them grow again when there is time.
// Its zero value shrinks nothing.
type dynamicResolution struct {
	steps int
	// frames counts those since the last verdict, late those of them that were too slow, and idle those with time over.
	frames, late, idle int
}

const (
	// Each step leaves 0.7 of the pixels.
	resolutionStep      = 0.84
	mostResolutionSteps = 3

	// lateFrame is 50 frames a second. One of idleFrame would not be late with a step's pixels more.
	lateFrame = 20 * time.Millisecond
	idleFrame = 13 * time.Millisecond
)

// add takes one frame's time. Verdicts are by vote, so that one stall changes nothing, and growing takes longer
// than shrinking, so that the picture does not pulse.
func (d *dynamicResolution) add(took time.Duration) {
	const fewFrames, manyFrames = 6, 60
	d.frames++
	if took > lateFrame {
		d.late++
	}
	if took < idleFrame {
		d.idle++
	}
	switch {
	case d.late >= fewFrames && 2*d.late > d.frames:
		*d = dynamicResolution{steps: min(d.steps+1, mostResolutionSteps)}
	case d.frames == manyFrames && 10*d.idle >= 9*d.frames:
		*d = dynamicResolution{steps: max(d.steps-1, 0)}
	case d.frames == manyFrames, d.frames == 2*fewFrames && d.idle < fewFrames:
		*d = dynamicResolution{steps: d.steps}
	}
}

// ReportFrameTime tells the renderer how long the last frame held its window up. Close views in motion are drawn
// smaller on a software renderer that falls behind. Between [Renderer.Prepare] and its Draw it may waste the former.
func (r *Renderer) ReportFrameTime(took time.Duration) {
	for i := range r.backdrops {
		if r.backdrops[i].key.detail.reduced {
			r.resolution.add(took)
			return
		}
	}
}
