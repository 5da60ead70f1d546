package contourmap

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
)

// stripes fills an area with lines, half way between the whole values of a place's dot product with across.
func (p *painter) stripes(area draw.Path, across mgl32.Vec2) (path draw.Path) {
	crossings := map[int][]mgl32.Vec2{}
	for _, contour := range area {
		for i, from := range contour.Points {
			to := contour.Points[(i+1)%len(contour.Points)]
			p.eachCrossing(from, to, across, func(stripe int, at mgl32.Vec2) {
				crossings[stripe] = append(crossings[stripe], at)
			})
		}
	}
	along := p.projection.perY.Mul(across[0]).Sub(p.projection.perX.Mul(across[1]))
	for _, stripe := range slices.Sorted(maps.Keys(crossings)) {
		points := crossings[stripe]
		slices.SortFunc(points, func(a, b mgl32.Vec2) int { return cmp.Compare(a.Dot(along), b.Dot(along)) })
		for ends := range slices.Chunk(points, 2) {
			path = append(path, draw.Contour{Points: ends})
		}
	}
	return path
}

// dots returns a line of no length wherever some lines cross the stripes of a direction.
func (p *painter) dots(lines draw.Path, across mgl32.Vec2) (path draw.Path) {
	for _, line := range lines {
		p.eachCrossing(line.Points[0], line.Points[1], across, func(_ int, at mgl32.Vec2) {
			path = append(path, draw.Contour{Points: []mgl32.Vec2{at, at}})
		})
	}
	return path
}

// eachCrossing visits the stripes that cross a segment, by their numbers.
func (p *painter) eachCrossing(from, to, across mgl32.Vec2, visit func(stripe int, at mgl32.Vec2)) {
	count := func(pixel mgl32.Vec2) float64 {
		return float64(across.Dot(p.projection.origin.Vec2())) + float64(across.Dot(p.projection.offset(pixel))) - 0.5
	}
	a, b := count(from), count(to)
	for stripe := math.Ceil(min(a, b)); stripe < max(a, b); stripe++ {
		visit(int(stripe), from.Add(to.Sub(from).Mul(float32((stripe-a)/(b-a)))))
	}
}

// stroked is empty if the path is.
func stroked(path draw.Path, paint color.NRGBA, width float32) draw.List {
	if path == nil {
		return nil
	}
	return draw.List{draw.Stroke{Shape: path, Paint: paint, Width: width, RoundJoins: true}}
}
