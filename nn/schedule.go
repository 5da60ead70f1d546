package nn

import "math"

// Schedule changes the rate as a run goes on, as torch.optim.lr_scheduler does when it is advanced after each step.
// The zero value leaves the rate alone.
type Schedule struct {
	Shape Shape
	// Gamma multiplies the rate: after every StepSize steps for [Stepped], and after each for [Exponential].
	Gamma    float64
	StepSize int
	// Length is the steps of the whole run, at the end of which [Cosine] reaches 0.
	Length int
	// Warmup is the steps in which the rate rises evenly, before the shape begins. With n of them, the schedule is
	// SequentialLR([LinearLR(start_factor=1/(n+1), total_iters=n), shape], milestones=[n]).
	Warmup int
}

// Shape is the way in which a [Schedule] lowers the rate.
type Shape int

// The shapes.
const (
	Constant    Shape = iota
	Stepped           // StepLR
	Exponential       // ExponentialLR
	Cosine            // CosineAnnealingLR
)

// Shapes lists every shape.
func Shapes() []Shape { return []Shape{Constant, Stepped, Exponential, Cosine} }

// String is the shape's name in files and flags.
func (s Shape) String() string { return [...]string{"constant", "step", "exponential", "cosine"}[s] }

// Varies reports whether the schedule does anything.
func (s Schedule) Varies() bool { return s.Shape != Constant || s.Warmup > 0 }

// Factor multiplies the rate of the step that follows so many.
func (s Schedule) Factor(taken int) float64 {
	if taken < s.Warmup {
		return float64(taken+1) / float64(s.Warmup+1)
	}
	since := taken - s.Warmup
	switch s.Shape {
	case Stepped:
		return math.Pow(s.Gamma, float64(since/max(s.StepSize, 1)))
	case Exponential:
		return math.Pow(s.Gamma, float64(since))
	case Cosine:
		share := float64(since) / float64(max(s.Length-s.Warmup, 1))
		return (1 + math.Cos(math.Pi*min(share, 1))) / 2
	default:
		return 1
	}
}
