package nn_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func TestEveryOptimizerAgreesWithPyTorch(t *testing.T) {
	for i, run := range reference.Runs(t) {
		descent := nn.Optimizers()[i].Descent(run.Rate)
		descent.Frozen = []bool{false, true, false, true}
		if !strings.EqualFold(descent.Optimizer.String(), run.Optimizer) {
			t.Fatalf("row %d is %s", i, run.Optimizer)
		}
		history := descent.Keep(oneOneOne(), []float64{run.Start[0], 0, run.Start[1], 0}, 500, nil)
		for _, row := range run.Rows {
			got := append(history.Replay().At(row[0]), history.Losses[int(row[0])])
			reference.Close(t, run.Optimizer, got, []float64{row[1], 0, row[2], 0, row[3]}, 1e-9)
		}
	}
}

// line is y = w·x, with five patterns.
func line(loss nn.Loss) nn.Task {
	task := nn.Task{Network: nn.Network{Inputs: 1, Layers: []nn.Layer{{Units: 1, Activation: nn.Linear()}}}, Loss: loss}
	for _, x := range []float64{1, 2, 3, 4, 5} {
		task.Patterns = append(task.Patterns, nn.Pattern{Input: []float64{x}, Target: []float64{x * x}})
	}
	return task
}

func TestEachEpochDealsEveryPatternOnceAndAStepLearnsFromItsBatchAlone(t *testing.T) {
	for _, loss := range []nn.Loss{nn.SSE(), nn.MSE()} {
		descent := nn.Descent{Rate: 0.001, Batch: 2, Seed: 7, Frozen: []bool{false, true}}
		history := descent.Keep(line(loss), []float64{0, 0}, 30, nil)
		replay, w := history.Replay(), 0.0
		var epoch []int
		for step := range 30 {
			batch, gradient, whole := replay.Batch(step), 0.0, 0.0
			for p := range 5 {
				x := float64(p + 1)
				whole += (w*x - x*x) * (w*x - x*x)
				if slices.Contains(batch, p) {
					gradient += 2 * (w*x - x*x) * x
				}
			}
			if loss.Name == nn.MSE().Name {
				gradient /= float64(len(batch))
				whole /= 5
			}
			got := []float64{replay.At(float64(step))[0], history.Losses[step]}
			reference.Close(t, loss.Name, got, []float64{w, whole}, 1e-10)
			w -= 0.001 * gradient
			epoch = append(epoch, batch...)
			if step%3 == 2 {
				slices.Sort(epoch)
				if !slices.Equal(epoch, []int{0, 1, 2, 3, 4}) {
					t.Fatalf("the epoch before step %d had the patterns %v", step, epoch)
				}
				epoch = nil
			}
		}
		again := descent.Keep(line(loss), []float64{0, 0}, 30, nil)
		descent.Seed++
		other := descent.Keep(line(loss), []float64{0, 0}, 30, nil)
		if !slices.Equal(again.Losses, history.Losses) || slices.Equal(other.Losses, history.Losses) {
			t.Error("the seed alone should decide the run")
		}
	}
}

// With nothing carried over, the step would be that of the same optimizer with no velocity.
func TestAStepIsItsCarriedPartAndAPushFromThisGradient(t *testing.T) {
	for optimizer, push := range map[nn.Optimizer]func(nn.Update) float64{
		nn.GD:       func(u nn.Update) float64 { return 0.01 * u.Gradient },
		nn.Momentum: func(u nn.Update) float64 { return 0.01 * u.Gradient },
		nn.Nesterov: func(u nn.Update) float64 { return 0.01 * 1.9 * u.Gradient },
		nn.Adagrad:  func(u nn.Update) float64 { return u.Scale * u.Gradient },
		nn.RMSprop:  func(u nn.Update) float64 { return u.Scale * u.Gradient },
		nn.Adam:     func(u nn.Update) float64 { return u.Scale * 0.1 * u.Gradient / (1 - math.Pow(0.9, 6)) },
	} {
		replay := optimizer.Descent(0.01).Keep(line(nn.MSE()), []float64{0, 0}, 9, nil).Replay()
		u, before := replay.Update(5, 0), slices.Clone(replay.At(5))
		got := []float64{u.Carried - push(u), u.Before, u.After}
		reference.Close(t, optimizer.String(), got, []float64{u.Step, before[0], replay.At(6)[0]}, 1e-14)
	}
}

// Flags and sliders are offered by what an optimizer declares, so that must be what it reads.
func TestASettingChangesARunJustIfItIsDeclared(t *testing.T) {
	changes := map[nn.SettingSet]func(*nn.Settings){
		0:                  func(s *nn.Settings) { s.WeightDecay = 0.5 },
		nn.UsesMomentum:    func(s *nn.Settings) { s.Momentum = 0.5 },
		nn.UsesDampening:   func(s *nn.Settings) { s.Dampening = 0.5 },
		nn.UsesRateDecay:   func(s *nn.Settings) { s.RateDecay = 0.5 },
		nn.UsesAccumulator: func(s *nn.Settings) { s.Accumulator = 0.5 },
		nn.UsesAlpha:       func(s *nn.Settings) { s.Alpha = 0.5 },
		nn.UsesBeta1:       func(s *nn.Settings) { s.Beta1 = 0.5 },
		nn.UsesBeta2:       func(s *nn.Settings) { s.Beta2 = 0.5 },
		nn.UsesEpsilon:     func(s *nn.Settings) { s.Epsilon = 0.5 },
	}
	losses := func(d nn.Descent) []float64 { return d.Keep(line(nn.MSE()), []float64{1, 1}, 9, nil).Losses }
	for _, optimizer := range nn.Optimizers() {
		for setting, change := range changes {
			usual, changed := optimizer.Descent(0.01), optimizer.Descent(0.01)
			change(&changed.Settings)
			matters := !slices.Equal(losses(usual), losses(changed))
			if declared := optimizer.Info().Uses.Has(setting); matters != declared {
				t.Errorf("%s with %+v: declared is %v, matters is %v", optimizer, changed.Settings, declared, matters)
			}
		}
	}
}

func TestEveryOptimizerIsDescribed(t *testing.T) {
	names := map[string]bool{}
	for _, optimizer := range nn.Optimizers() {
		info := optimizer.Info()
		if info.Name == "" || info.Summary == "" || info.Rate.Model <= 0 || names[strings.ToLower(info.Name)] {
			t.Errorf("an optimizer needs its own name, a summary and a rate for models: %+v", info)
		}
		names[strings.ToLower(info.Name)] = true
	}
}
