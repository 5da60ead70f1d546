package remote

import "slices"

// Own is the vector of the model's own weights.
const Own = 0

// mostAtOnce bounds the numbers in a request, so that neither process needs a second copy of a large tensor.
const mostAtOnce = 1 << 18

// Model is what the other process says of its model, with the connection to it.
type Model struct {
	*Conn   `json:"-"`
	Tensors []Tensor
	Metrics []Metric
	// Vectors counts those that exist.
	Vectors int
	// Digest covers the data, and all of the model that no vector changes. Digests has one for each vector that the
	// other process began with.
	Digest  string
	Digests []string
}

// Tensor is a part of each vector.
type Tensor struct {
	Shape []int
	// Trainable is false of a buffer or a frozen parameter. No direction that is chosen here moves those.
	Trainable bool
}

// Metric is something that the other process measures. The first is the loss on the first data.
type Metric struct {
	Name string
	// Rate says that it is a share, such as an accuracy.
	Rate bool
}

func (t Tensor) count() int {
	count := 1
	for _, side := range t.Shape {
		count *= side
	}
	return count
}

// Parameters counts the numbers in the trainable tensors.
func (m *Model) Parameters() (count int) {
	for _, t := range m.Tensors {
		if t.Trainable {
			count += t.count()
		}
	}
	return count
}

func (m *Model) newVector() int {
	m.Vectors++
	return m.Vectors - 1
}

// part is some consecutive numbers of a tensor.
type part struct{ tensor, first, count int }

// partsOf cuts a tensor between its rows of a length.
func (m *Model) partsOf(tensor, rowLength int) (parts []part) {
	count := m.Tensors[tensor].count()
	most := max(mostAtOnce/rowLength, 1) * rowLength
	for first := 0; first < count; first += most {
		parts = append(parts, part{tensor, first, min(most, count-first)})
	}
	return parts
}

func (p part) request(call Call, vector int) Request {
	return Request{Call: call, Vector: vector, Tensor: p.tensor, First: p.first, Count: p.count}
}

// eachTrainable visits the parts of the trainable tensors, each with its own of some values.
func (m *Model) eachTrainable(values []float64, visit func(p part, values []float64) error) error {
	for i, t := range m.Tensors {
		if !t.Trainable {
			continue
		}
		for _, p := range m.partsOf(i, 1) {
			if err := visit(p, values[:p.count]); err != nil {
				return err
			}
			values = values[p.count:]
		}
	}
	return nil
}

// read returns the trainable tensors of a vector, end to end.
func (m *Model) read(vector int) ([]float64, error) {
	all := make([]float64, m.Parameters())
	return all, m.eachTrainable(all, func(p part, values []float64) error {
		return m.exchange(p.request(Read, vector), nil, values)
	})
}

func (m *Model) readAll(vectors ...int) (all [][]float64, _ error) {
	for _, vector := range vectors {
		values, err := m.read(vector)
		if err != nil {
			return nil, err
		}
		all = append(all, values)
	}
	return all, nil
}

// write is the inverse of read.
func (m *Model) write(vector int, all []float64) error {
	return m.eachTrainable(all, func(p part, values []float64) error {
		return m.exchange(p.request(Write, vector), values, nil)
	})
}

// evaluate returns every metric, for each mixture of some vectors.
func (m *Model) evaluate(vectors []int, mixtures ...Mixture) ([][]float64, error) {
	if len(mixtures) == 0 {
		return nil, nil
	}
	answer := make([]float64, len(mixtures)*len(m.Metrics))
	err := m.exchange(Request{Call: Evaluate, Vectors: vectors, Mixtures: mixtures}, nil, answer)
	return slices.Collect(slices.Chunk(answer, len(m.Metrics))), err
}

// Measure returns every metric at one vector.
func (m *Model) Measure(vector int) ([]float64, error) {
	rows, err := m.evaluate([]int{vector}, mixture(1))
	return rows[0], err
}
