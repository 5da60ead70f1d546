package perceptron

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/internal/source/plane"
)

// chooseSharpest takes the Hessian of what training descends, which is the loss with its penalty, whatever the height.
func (p *projection) chooseSharpest(meter *parallel.Meter, d *Definition, centre []float64) error {
	const usualProducts = 24
	rows, penalty, free := d.Files.Model.Rows, d.penalty(), d.freeParameters()
	meter.Expect(usualProducts)
	multiply := func(vector []float64) ([]float64, error) {
		whole := free.scatter(vector)
		product, err := rows.HessianProduct(meter.Job, centre, whole)
		if err != nil {
			return nil, err
		}
		penalty.AddHessianProduct(product, whole)
		meter.Add(1)
		return free.gather(product), nil
	}
	found, eigenvalues, err := plane.Sharpest(free.gather(centre), multiply)
	if err != nil {
		return err
	}
	p.Plane = plane.Plane{Origin: centre, X: free.scatter(found.X), Y: free.scatter(found.Y)}
	p.eigenvalues = eigenvalues
	p.frame = bowlFrame(meter, d, p.Plane, eigenvalues[0])
	return nil
}

// bowlFrame reaches along each direction until the loss has risen enough to be seen as a bowl. The eigenvalues alone
// cannot say how far that is, since a well-trained classifier's loss soon outgrows its parabola.
func bowlFrame(meter *parallel.Meter, d *Definition, p plane.Plane, sharpest float64) (frame [2][2]float64) {
	m, penalty := d.Files.Model, d.penalty()
	lossAt := func(params []float64) float64 { return m.LossAt(params, meter.Cores) + penalty.Of(params) }
	floor := lossAt(p.Origin)
	rise := max(floor, m.ConstantLoss()) / 4
	farthest := max(floats.Norm(p.Origin, 2), 1) // for a loss that saturates
	parabolic := math.Sqrt(2 * rise / math.Abs(sharpest))
	moved := make([]float64, len(p.Origin))
	for axis, direction := range [2][]float64{p.X, p.Y} {
		riseAt := func(along float64) float64 {
			return lossAt(floats.AddScaledTo(moved, p.Origin, along, direction)) - floor
		}
		reach := cmp.Or(min(parabolic, farthest), farthest) / 16
		for reach < farthest && meter.Err() == nil && riseAt(-reach)+riseAt(reach) < 2*rise {
			reach *= 1.25
		}
		frame[axis] = [2]float64{-reach, reach}
	}
	return frame
}

// subset is some of a network's parameters.
type subset struct {
	indices []int
	// size counts all that the network has.
	size int
}

// freeParameters leaves out those that are frozen, and the biases that are absent.
func (d *Definition) freeParameters() subset {
	frozen, _ := d.Frozen() // which is valid
	free := subset{size: d.Files.Model.Network.Size()}
	for index := range free.size {
		if frozen == nil || !frozen[index] {
			free.indices = append(free.indices, index)
		}
	}
	return free
}

// gather takes the subset's values from those of all the parameters.
func (s subset) gather(whole []float64) []float64 {
	part := make([]float64, len(s.indices))
	for i, index := range s.indices {
		part[i] = whole[index]
	}
	return part
}

// scatter is the inverse of gather, with 0 for the other parameters.
func (s subset) scatter(part []float64) []float64 {
	whole := make([]float64, s.size)
	for i, index := range s.indices {
		whole[index] = part[i]
	}
	return whole
}
