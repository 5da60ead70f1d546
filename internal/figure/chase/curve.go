package chase

import "math"

// curve has a value for each sample of a run.
type curve []float32

func curveOf(samples []sample, value func(sample) float32) curve {
	c := make(curve, len(samples))
	for i, s := range samples {
		c[i] = value(s)
	}
	return c
}

// at mirrors the curve at both ends. Whatever is smoothed therefore starts and ends at rest.
func (c curve) at(index int) float32 {
	period := 2 * (len(c) - 1)
	index = max(index, -index) % period
	return c[min(index, period-index)]
}

// radius counts the samples in some seconds.
func radius(seconds float64) int { return int(seconds * samplesPerSecond) }

// smoothed averages over a Hann window, which reaches so many seconds each way.
func (c curve) smoothed(seconds float64) curve {
	reach := radius(seconds)
	weights := make([]float64, 2*reach+1)
	for i := range weights {
		weights[i] = (1 + math.Cos(math.Pi*float64(i-reach)/float64(reach))) / float64(2*reach)
	}
	padded := make([]float64, len(c)+2*reach)
	for i := range padded {
		padded[i] = float64(c.at(i - reach))
	}
	result := make(curve, len(c))
	for i := range c {
		var sum float64
		for j, weight := range weights {
			sum += weight * padded[i+j]
		}
		result[i] = float32(sum)
	}
	return result
}

// envelope returns a smooth curve that is nowhere below this one: the running maximum, smoothed over the same window.
func (c curve) envelope(seconds float64) curve {
	reach := radius(seconds)
	peaks := make(curve, len(c))
	for i, peak := range c {
		for _, value := range c[max(i-reach, 0):min(i+reach+1, len(c))] {
			peak = max(peak, value)
		}
		peaks[i] = peak
	}
	return peaks.smoothed(seconds)
}
