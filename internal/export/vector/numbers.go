package vector

import (
	"bytes"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// largest is beyond any page, and within what every viewer can read.
const largest = 1e7

// finite is false of NaN, and of numbers too large to write.
func finite(values ...float32) bool {
	for _, v := range values {
		if !(v > -largest && v < largest) {
			return false
		}
	}
	return true
}

func finitePoints(points ...mgl32.Vec2) bool {
	for _, point := range points {
		if !finite(point[0], point[1]) {
			return false
		}
	}
	return true
}

// appendLength writes pixels to two decimal places at most. A map has so many that strconv's floats would be slow.
func appendLength(text []byte, v float32) []byte {
	hundredths := int64(math.Round(float64(v) * 100))
	if hundredths < 0 {
		text = append(text, '-')
		hundredths = -hundredths
	}
	text = strconv.AppendInt(text, hundredths/100, 10)
	if hundredths%100 != 0 {
		text = append(text, '.', byte('0'+hundredths/10%10))
	}
	if hundredths%10 != 0 {
		text = append(text, byte('0'+hundredths%10))
	}
	return text
}

// lengths lists numbers of pixels, with spaces between them.
func lengths(values ...float32) string {
	var text []byte
	for _, v := range values {
		text = append(appendLength(text, v), ' ')
	}
	return string(bytes.TrimSpace(text))
}

// ratios lists numbers that need more places, such as scales, sines and shares.
func ratios[T float32 | float64](values ...T) string {
	const steps = 1e6
	var text []byte
	for _, v := range values {
		text = append(strconv.AppendFloat(text, math.Round(float64(v)*steps)/steps+0, 'f', -1, 64), ' ')
	}
	return string(bytes.TrimSpace(text))
}

// share turns a channel of a colour into a number from 0 to 1, with just enough places to give it back.
func share(channel uint8) float64 { return math.Round(float64(channel)/255*1e4) / 1e4 }

// matrix lists the six numbers of a motion, in the order of both formats.
func matrix(m draw.Motion) string {
	cos, sin := m.Direction[0], m.Direction[1]
	return ratios(cos, sin, -sin, cos) + " " + lengths(m.Origin[:]...)
}
