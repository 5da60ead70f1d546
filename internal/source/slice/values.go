package slice

import "errorscape/internal/parallel"

// Values returns the activation of each layer's first units at every pattern, by layer, unit and pattern.
// kept says how many units of each layer are wanted.
func (r *Rows) Values(params []float64, kept []int) [][][]float32 {
	values := make([][][]float32, len(kept))
	for l, units := range kept {
		for range units {
			values[l] = append(values[l], make([]float32, len(r.Patterns)))
		}
	}
	w := r.weightsOf(params)
	parallel.EachWith(parallel.All(), len(r.blocks), func() func(int) {
		p := r.newPass(allFloat32)
		return func(b int) {
			inputs, list := r.blocks[b].inputs, w.first
			for l, layer := range r.Network.Layers {
				list = r.multiply(p.sums[l], l, list, inputs, r.rectified(l))
				if l == 0 {
					list = w.later
				}
				inputs = p.sums[l][:layer.Units*r.lanes]
				p.activate[l](inputs)
				for unit, row := range values[l] {
					copy(row[b*r.lanes:], inputs[unit*r.lanes:][:r.lanes])
				}
			}
		}
	})
	return values
}
