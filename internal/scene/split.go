package scene

import (
	"errors"
	"fmt"
	"slices"
)

// MaxPlots is the most that a figure has side by side.
const MaxPlots = 12

// Split divides a scene into plots that stand side by side.
type Split struct {
	// By is one of the [SplitNames], or empty for a single plot.
	By string `toml:"by,omitempty"`
	// Losses has the loss of each plot of [SplitLoss]. Without it they are a squared error and a cross-entropy.
	Losses []string `toml:"losses,omitempty"`
}

// The values of Split.By. Package loaded has what each of them does.
const (
	SplitNone      = "none"
	SplitRate      = "rate"
	SplitOptimizer = "optimizer"
	SplitStart     = "start"
	SplitMetric    = "metric"
	SplitLoss      = "loss"
	SplitSchedule  = "schedule"
	SplitPenalty   = "penalty"
	SplitScaling   = "scaling"
)

// SplitNames lists the values of Split.By, with [SplitNone] first.
func SplitNames() []string {
	return []string{
		SplitNone, SplitRate, SplitOptimizer, SplitStart, SplitSchedule, SplitMetric, SplitLoss, SplitPenalty,
		SplitScaling,
	}
}

// CheckLosses accepts the names of different losses, in a split by loss.
func (s Split) CheckLosses() error {
	if len(s.Losses) > 0 && s.By != SplitLoss {
		return errors.New(`this is for a split with by = "loss"`)
	}
	for i, name := range s.Losses {
		if _, err := LossNamed(name); err != nil {
			return err
		}
		if slices.Index(s.Losses, name) < i {
			return fmt.Errorf("%s is given twice", name)
		}
	}
	return nil
}

// WithBy is another split, which keeps the losses only if it has a use for them.
func (s Split) WithBy(name string) Split {
	if name != SplitLoss {
		s.Losses = nil
	}
	s.By = name
	return s.normalised()
}

// normalised gives a scene of one plot the zero value.
func (s Split) normalised() Split {
	if s.By == SplitNone {
		return Split{}
	}
	return s
}
