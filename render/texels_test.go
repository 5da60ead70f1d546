package render

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
)

// A plane has the same slopes everywhere: at the edges, beside a hole, and at a sample that is moved onto its rim.
func TestAPlanesTexelsHaveItsSlopes(t *testing.T) {
	const columns, rows, hole = 7, 5, 2*7 + 3
	half := mgl32.Vec2{1.5, 0.5} // so a cell is 0.5 wide and 0.25 deep
	for _, holed := range []bool{false, true} {
		field := &picture.HeightField{
			Size: image.Pt(columns, rows), Hatching: []float64{-1, 5, 3, 9}, HatchingSize: image.Pt(2, 2),
		}
		for i := range columns * rows {
			field.Levels = append(field.Levels, 0.5+0.05*float32(i%columns)-0.1*float32(i/columns))
		}
		if holed {
			field.Shifts, field.Slopes = make([]float32, 2*columns*rows), make([]float32, 2*columns*rows)
			field.Levels[hole] = float32(math.NaN())
			field.Shifts[2*(hole-1)] = 0.4
			field.Levels[hole-1] += 0.4 * 0.05
		}
		row := make([]reliefTexel, columns)
		for y := range rows {
			fillReliefRow(row, field, half, y)
			for x, texel := range row {
				want := mgl32.Vec4{field.Levels[y*columns+x], 0.1, -0.4, float32(x + y - 1)}
				if holed && y*columns+x == hole {
					want[0] = 0.5
				}
				got := mgl32.Vec4{texel.level, texel.slopeX, texel.slopeY, texel.hatching}
				if !(got.Sub(want).Len() < 1e-5) {
					t.Errorf("holed %v: the texel at %d,%d is %v, want %v", holed, x, y, got, want)
				}
			}
		}
	}
}
