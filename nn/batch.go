package nn

import "math/rand/v2"

// batcher deals a task's patterns into mini-batches, in a new order for each epoch unless inOrder.
type batcher struct {
	evaluator *Evaluator
	// bareGradient leaves out the penalties.
	bareGradient func(gradient, params []float64, batch []int)
	size         int
	seed         uint64
	inOrder      bool
	penalties    []Penalty
	// order is the patterns' indices as they come in epoch.
	order []int
	epoch int
}

// batched is a [Task], or an objective that embeds one.
type batched interface {
	newBatcher(size int, seed uint64) *batcher
}

// newBatcher is nil if a batch is all the patterns.
func (t Task) newBatcher(size int, seed uint64) *batcher {
	if size >= len(t.Patterns) {
		return nil
	}
	b := &batcher{evaluator: NewEvaluator(t), size: size, seed: seed, order: make([]int, len(t.Patterns)), epoch: -1}
	b.bareGradient = b.evaluator.batchGradient
	return b
}

// batch is the patterns of the step that follows so many.
// It depends only on the seed and the step, so a run can be taken up anywhere.
func (b *batcher) batch(taken int) []int {
	perEpoch := (len(b.order) + b.size - 1) / b.size
	if epoch := taken / perEpoch; epoch != b.epoch {
		b.shuffle(epoch)
	}
	first := taken % perEpoch * b.size
	return b.order[first:min(first+b.size, len(b.order))]
}

func (b *batcher) shuffle(epoch int) {
	order := b.order
	for i := range order {
		order[i] = i
	}
	b.epoch = epoch
	if b.inOrder {
		return
	}
	random := rand.New(rand.NewPCG(b.seed, uint64(epoch)))
	random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
}

// gradient writes the gradient for the step that follows so many.
func (b *batcher) gradient(gradient, params []float64, taken int) {
	b.bareGradient(gradient, params, b.batch(taken))
	for _, penalty := range b.penalties {
		penalty.addGradient(gradient, params)
	}
}

// hessian is [SecondOrder.Hessian] for the step that follows so many.
func (b *batcher) hessian(hessian, params []float64, among []int, taken int) {
	b.evaluator.batchHessian(hessian, params, among, b.batch(taken))
	for _, penalty := range b.penalties {
		penalty.addHessian(hessian, among)
	}
}
