package slice

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"errorscape/internal/parallel"
	"errorscape/nn"
)

// HessianProduct is the Hessian of the loss at params times a vector, by nn, in float64. The rows are added up in
// chunks and in order, so that it does not depend on the number of cores.
func (r *Rows) HessianProduct(job parallel.Job, params, vector []float64) ([]float64, error) {
	chunks := slices.Collect(slices.Chunk(r.Patterns, r.chunkRows()))
	product := make([]float64, len(params))
	shares := make([][]float64, min(job.Cores, len(chunks)))
	for i := range shares {
		shares[i] = make([]float64, len(params))
	}
	for round := range slices.Chunk(chunks, len(shares)) {
		parallel.EachOn(job.Cores, len(round), func(i int) {
			nn.NewEvaluator(r.part(round[i])).HessianProduct(shares[i], params, vector)
		})
		if err := job.Err(); err != nil {
			return nil, err
		}
		for _, share := range shares[:len(round)] {
			floats.Add(product, share)
		}
	}
	return product, nil
}

// chunkRows is enough to be worth a core's while, and few enough for a job to be cancelled soon.
func (r *Rows) chunkRows() int {
	const fewest, multiplications = 16, 500_000
	return max(multiplications/r.Network.Size(), fewest)
}
