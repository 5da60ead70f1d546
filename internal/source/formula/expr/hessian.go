package expr

import "math"

// Hessian makes the evaluator an [nn.SecondOrder]. It takes the chain rule of second order up the tree.
func (e *evaluator) Hessian(hessian, point []float64, among []int) {
	if e.curvatures == nil {
		e.curvatures = make([][2][2]float64, len(e.nodes))
	}
	var gradient [2]float64
	value := e.Gradient(gradient[:], point)
	for _, i := range e.varying {
		e.curvatures[i] = e.curvatureAt(i)
	}
	root := e.curvatures[len(e.nodes)-1]
	for i, row := range among {
		for j, column := range among {
			hessian[i*len(among)+j] = where(!math.IsNaN(value), root[row][column])
		}
	}
}

// curvatureAt returns the second derivatives of an operation's node, from those of its arguments.
func (e *evaluator) curvatureAt(index int) (curvature [2][2]float64) {
	n := &e.nodes[index]
	da, db := n.op.slopes(e.values[n.a], e.values[n.b], e.values[index])
	var daa, dab, dbb float64
	if n.op.curvatures != nil {
		daa, dab, dbb = n.op.curvatures(e.values[n.a], e.values[n.b], e.values[index])
	}
	a, b := e.slopes[n.a], e.slopes[n.b]
	for i := range 2 {
		for j := range 2 {
			passed := product(da, e.curvatures[n.a][i][j]) + product(db, e.curvatures[n.b][i][j])
			own := product(daa, a[i]*a[j]) + product(dab, a[i]*b[j]+b[i]*a[j]) + product(dbb, b[i]*b[j])
			curvature[i][j] = passed + own
		}
	}
	return curvature
}
