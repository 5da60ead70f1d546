package expr

import "math"

func (f *Formula) evaluator() *evaluator {
	e := &evaluator{nodes: f.nodes, values: make([]float64, len(f.nodes)), slopes: make([][2]float64, len(f.nodes))}
	e.slopes[0][0], e.slopes[1][1] = 1, 1
	for i, n := range f.nodes {
		switch {
		case n.op == nil:
			e.values[i] = n.value
		case n.varies:
			e.varying = append(e.varying, i)
		default:
			e.values[i] = n.op.value(e.values[n.a], e.values[n.b])
		}
	}
	return e
}

// evaluator computes a formula and its gradient without allocating. Use one for each goroutine.
type evaluator struct {
	nodes []node
	// varying is the operations that depend on x or y.
	varying []int
	values  []float64
	// slopes has each node's derivatives by x and y.
	slopes [][2]float64
	// curvatures has their second derivatives. It is nil until a Hessian is asked for.
	curvatures [][2][2]float64
}

func (e *evaluator) Loss(point []float64) float64 {
	e.values[0], e.values[1] = point[0], point[1]
	for _, i := range e.varying {
		n := &e.nodes[i]
		e.values[i] = n.op.value(e.values[n.a], e.values[n.b])
	}
	return e.values[len(e.values)-1]
}

// Gradient takes the chain rule up the tree.
func (e *evaluator) Gradient(gradient, point []float64) float64 {
	value := e.Loss(point)
	for _, i := range e.varying {
		n := &e.nodes[i]
		da, db := n.op.slopes(e.values[n.a], e.values[n.b], e.values[i])
		a, b := e.slopes[n.a], e.slopes[n.b]
		e.slopes[i] = [2]float64{product(da, a[0]) + product(db, b[0]), product(da, a[1]) + product(db, b[1])}
	}
	slopes := e.slopes[len(e.slopes)-1]
	gradient[0] = where(!math.IsNaN(value), slopes[0])
	gradient[1] = where(!math.IsNaN(value), slopes[1])
	return value
}
