package scene

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"errorscape/nn"
)

// ScheduleHyperparameters lists those that make up an [nn.Schedule], the shape first.
func ScheduleHyperparameters() []Hyperparameter {
	var shapes []string
	for _, shape := range nn.Shapes() {
		shapes = append(shapes, shape.String())
	}
	return []Hyperparameter{
		{
			Key: ScheduleKey, Name: "Schedule", Symbol: ScheduleKey, Meaning: "how the rate falls over the run",
			Choices: shapes,
			check: func(index float64) error {
				if index < 0 {
					return fmt.Errorf("expected one of %s", strings.Join(shapes, ", "))
				}
				return nil
			},
			in:      choiceIndex(func(t *Tuning) *string { return &t.Schedule }, shapes),
			setting: numeric(func(d *nn.Descent) *nn.Shape { return &d.Schedule.Shape }),
		},
		{
			Key: StepSizeKey, Name: "Step size", Symbol: StepSizeKey,
			Meaning: "the steps between the drops of a step schedule",
			Slider:  Slider{1, 1000, SpacingLogWhole},
			Needs:   "the schedule step",
			acts:    func(d nn.Descent) bool { return d.Schedule.Shape == nn.Stepped },
			check:   checkCount,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.StepSize }),
			setting: numeric(func(d *nn.Descent) *int { return &d.Schedule.StepSize }),
		},
		{
			Key: GammaKey, Name: "Factor", Symbol: "γ",
			Meaning: "what a step or an exponential schedule multiplies the rate by",
			Slider:  Slider{0.01, 0.9999, SpacingNearOne},
			Needs:   "the schedule step or exponential",
			acts: func(d nn.Descent) bool {
				return d.Schedule.Shape == nn.Stepped || d.Schedule.Shape == nn.Exponential
			},
			check:   checkPositive,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Gamma }),
			setting: numeric(func(d *nn.Descent) *float64 { return &d.Schedule.Gamma }),
		},
		{
			Key: WarmupKey, Name: "Warm-up", Symbol: WarmupKey,
			Meaning: "the first steps, in which the rate rises evenly",
			Slider:  Slider{0, 100, SpacingWhole},
			check:   checkWhole,
			in:      optionalNumber(func(t *Tuning) **float64 { return &t.Warmup }),
			setting: numeric(func(d *nn.Descent) *int { return &d.Schedule.Warmup }),
		},
	}
}

// ScheduleOf returns a path's schedule, with its defaults chosen, and with nothing that its shape does not use.
// Any shape but the constant one may depend on the number of steps.
func (t Training) ScheduleOf(path Path) nn.Schedule {
	var d nn.Descent
	for _, h := range ScheduleHyperparameters() {
		if value := cmp.Or(h.In(path.Tuning), h.In(t.Tuning)); value != nil && h.Acts(d) {
			h.Apply(&d, *value)
		}
	}
	s := d.Schedule
	falling := max(t.Steps-s.Warmup, 1)
	switch s.Shape {
	case nn.Stepped:
		s.StepSize = cmp.Or(s.StepSize, (falling+2)/3)
		s.Gamma = cmp.Or(s.Gamma, 0.1)
	case nn.Exponential:
		s.Gamma = cmp.Or(s.Gamma, hundredfoldGamma(falling))
	case nn.Cosine:
		s.Length = t.Steps
	case nn.Constant:
	}
	return s
}

// hundredfoldGamma returns a short decimal that takes a rate down to about a hundredth in so many steps.
func hundredfoldGamma(steps int) float64 {
	gamma := math.Pow(0.01, 1/float64(steps))
	decimals := max(int(math.Ceil(-math.Log10(1-gamma))), 2)
	gamma, _ = strconv.ParseFloat(strconv.FormatFloat(gamma, 'f', decimals, 64), 64)
	return gamma
}
