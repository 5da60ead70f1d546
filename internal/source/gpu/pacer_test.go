package gpu

import (
	"testing"
	"time"
)

// card is a model of a graphics card. It takes latency over one run, or over as many as it does side by side.
type card struct {
	// rate is multiplications a second.
	rate    float64
	latency time.Duration
}

// draws is the time of each that a pacer makes for some work, which comes in batches. Each has an overhead.
func (c card) draws(p *pacer, runEffort float64, batches, runs int) (times []time.Duration) {
	const overhead = 300 * time.Microsecond
	for range batches {
		for left := runs; left > 0; {
			count := min(p.nextRuns(runEffort), left)
			took := overhead + max(c.latency, c.timeFor(runEffort*float64(count)))
			p.observe(count, runEffort, took)
			times = append(times, took)
			left -= count
		}
	}
	return times
}

func (c card) timeFor(effort float64) time.Duration {
	return time.Duration(effort / c.rate * float64(time.Second))
}

func TestDrawsStayBriefAndKeepAnyCardBusy(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		card
		runEffort     float64
		batches, runs int
		longest       time.Duration
	}{
		"a slow card":                      {card{1e9, ms}, 1e5, 3, 257 * 257 * 10, 60 * ms},
		"a slow card, the largest network": {card{1e9, 0}, 3.2e6, 1, 129 * 129, 500 * ms},
		"a fast card":                      {card{1e13, ms}, 1e5, 5, 1025 * 1025 * 100, 60 * ms},
		"a fast card, with slow runs":      {card{1e12, 150 * ms}, 3.2e6, 1, 257 * 257 * 250, time.Second / 2},
		"a fast card, with slower runs":    {card{1e12, 450 * ms}, 3.2e6, 1, 257 * 257 * 999, time.Second},
	} {
		var total time.Duration
		for i, took := range c.draws(&pacer{}, c.runEffort, c.batches, c.runs) {
			if took > c.longest {
				t.Fatalf("%s: draw %d takes %v", name, i, took)
			}
			total += took
		}
		least := c.timeFor(c.runEffort * float64(c.batches*c.runs))
		if total > least+least/10 {
			t.Errorf("%s: the draws take %v, where one would take %v", name, total, least)
		}
	}
}

func TestASmallNetworksSurfaceIsOneDraw(t *testing.T) {
	const xor = 9 * 4 // parameters × patterns
	if draws := (card{rate: 1e9}).draws(&pacer{}, xor, 3, 513*513); len(draws) != 3 {
		t.Errorf("three surfaces take the draws %v", draws)
	}
}

func TestDrawsShrinkAtOnceWhenACardSlowsDown(t *testing.T) {
	var p pacer
	card{rate: 1e12}.draws(&p, 1e5, 1, 1e7)
	draws := card{rate: 1e11}.draws(&p, 1e5, 1, 1e7)
	if draws[0] > time.Second || draws[1] > 60*time.Millisecond {
		t.Errorf("the first draws take %v", draws[:2])
	}
}
