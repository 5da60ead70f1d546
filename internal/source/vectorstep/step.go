// Package vectorstep takes an optimizer's step on whole vectors. It knows no optimizer: it works out the equations
// that nn gives for the descent panel.
package vectorstep

import (
	"slices"

	"errorscape/internal/parallel"
	"errorscape/nn"
)

const (
	// piece is how many parameters stay in the nearest cache through all of a program's registers.
	piece = 192
	// share is how many are worth a core's while.
	share = 96 * piece
)

// On returns an [nn.Accelerator.Step] that works on so many cores, which change no number.
func On(cores int) func(rule []nn.Equation, v nn.Vectors) bool {
	return func(rule []nn.Equation, v nn.Vectors) bool {
		p, ok := compile(rule)
		if !ok {
			return false
		}
		n := len(v.Params)
		parallel.EachWith(cores, (n+share-1)/share, func() func(int) {
			m := newMachine(p, v)
			return func(i int) {
				for first := i * share; first < min((i+1)*share, n); first += piece {
					m.run(first, min(first+piece, n))
				}
			}
		})
		return true
	}
}

// machine is one goroutine's memory for running a program.
type machine struct {
	*program
	vectors   nn.Vectors
	registers [][]float64
	before    [piece]float64
}

func newMachine(p *program, v nn.Vectors) *machine {
	m := &machine{program: p, vectors: v, registers: make([][]float64, len(p.initial))}
	for r := inputs; r < len(m.registers); r++ {
		m.registers[r] = slices.Repeat(p.initial[r:r+1], piece)
	}
	return m
}

// run moves the parameters from first up to end.
func (m *machine) run(first, end int) {
	v, count := &m.vectors, end-first
	for r, vector := range [inputs][]float64{
		params: v.Params, gradient: v.Gradient, noise: v.Noise, velocities: v.Velocities, squares: v.Squares,
	} {
		if len(vector) > 0 {
			m.registers[r] = vector[first:end]
		}
	}
	if v.Frozen != nil {
		copy(m.before[:], m.registers[params])
	}
	for _, in := range m.instructions {
		in.apply(m.registers[in.result][:count], m.registers[in.left][:count], m.registers[in.right][:count])
	}
	if v.Frozen == nil {
		return
	}
	for i, frozen := range v.Frozen[first:end] {
		if frozen {
			v.Params[first+i] = m.before[i]
		}
	}
}
