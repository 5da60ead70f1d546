package plane

import "errorscape/nn"

// Penalty returns a penalty as a function of x and y, which goroutines may share. It is nil if the penalty is zero.
func (p Plane) Penalty(penalty nn.Penalty) func(x, y float64) float64 {
	if penalty.IsZero() {
		return nil
	}
	var held float64
	var varying [][3]float64
	for i, origin := range p.Origin {
		switch {
		case !penalty.Covers(i):
		case p.X[i] == 0 && p.Y[i] == 0:
			held += penalty.Term(origin)
		default:
			varying = append(varying, [3]float64{origin, p.X[i], p.Y[i]})
		}
	}
	return func(x, y float64) float64 {
		sum := held
		for _, v := range varying {
			sum += penalty.Term(v[0] + x*v[1] + y*v[2])
		}
		return sum
	}
}
