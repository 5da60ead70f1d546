// Package plane chooses a plane through a network's parameters, and projects runs of training onto it.
package plane

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Plane is the parameters Origin + x·X + y·Y.
type Plane struct {
	Origin, X, Y []float64
}

// OfParameters varies two parameters, whose values are then x and y, and holds the others.
func OfParameters(params []float64, x, y int) Plane {
	p := Plane{slices.Clone(params), make([]float64, len(params)), make([]float64, len(params))}
	p.Origin[x], p.Origin[y] = 0, 0
	p.X[x], p.Y[y] = 1, 1
	return p
}

// At is the parameters at a point.
func (p Plane) At(x, y float64) []float64 {
	params := floats.AddScaledTo(make([]float64, len(p.Origin)), p.Origin, x, p.X)
	floats.AddScaled(params, y, p.Y)
	return params
}

// Projector finds the point of a plane that is nearest to any parameters. Use one for each goroutine.
type Projector struct {
	plane      Plane
	xx, xy, yy float64
	offset     []float64
}

// Projector fails unless the directions span a plane.
func (p Plane) Projector() (*Projector, error) {
	xx, xy, yy := floats.Dot(p.X, p.X), floats.Dot(p.X, p.Y), floats.Dot(p.Y, p.Y)
	if !(xx*yy-xy*xy > 1e-12*xx*yy) {
		return nil, errors.New("the two directions lie along one line, so no path can be projected onto them")
	}
	return &Projector{p, xx, xy, yy, make([]float64, len(p.Origin))}, nil
}

// Project finds the nearest point, and whether the parameters lie off the plane by more than float32 would round them.
func (p *Projector) Project(params []float64) (x, y float64, off bool) {
	x, y = p.Place(params)
	return x, y, p.IsOff(params, x, y)
}

// Place finds the nearest point.
func (p *Projector) Place(params []float64) (x, y float64) {
	floats.SubTo(p.offset, params, p.plane.Origin)
	alongX, alongY := floats.Dot(p.offset, p.plane.X), floats.Dot(p.offset, p.plane.Y)
	determinant := p.xx*p.yy - p.xy*p.xy
	x = (alongX*p.yy - alongY*p.xy) / determinant
	y = (alongY*p.xx - alongX*p.xy) / determinant
	return x, y
}

// IsOff reports whether parameters lie further from their place than float32 would round them.
func (p *Projector) IsOff(params []float64, x, y float64) bool {
	floats.SubTo(p.offset, params, p.plane.Origin)
	floats.AddScaled(p.offset, -x, p.plane.X)
	floats.AddScaled(p.offset, -y, p.plane.Y)
	return math.Sqrt(floats.Dot(p.offset, p.offset)) > 1e-7*math.Sqrt(floats.Dot(params, params))
}
