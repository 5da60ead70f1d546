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
		if descent.Frozen = []bool{false, true, false, true}; !strings.EqualFold(descent.Optimizer.String(), run.Optimizer) {
			t.Fatalf("row %d is %s", i, run.Optimizer)
		}
		history := descent.Keep(oneOneOne(), []float64{run.Start[0], 0, run.Start[1], 0}, 500, nil)
		for _, row := range run.Rows {
			reference.Close(t, run.Optimizer, append(history.Replay().At(row[0]), history.Losses[int(row[0])]), []float64{row[1], 0, row[2], 0, row[3]}, 1e-9)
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
				if whole += (w*x - x*x) * (w*x - x*x); slices.Contains(batch, p) {
					gradient += 2 * (w*x - x*x) * x
				}
			}
			if loss.Name == nn.MSE().Name {
				gradient, whole = gradient/float64(len(batch)), whole/5
			}
			reference.Close(t, loss.Name, []float64{replay.At(float64(step))[0], history.Losses[step]}, []float64{w, whole}, 1e-10)
			if w, epoch = w-0.001*gradient, append(epoch, batch...); step%3 == 2 {
				if slices.Sort(epoch); !slices.Equal(epoch, []int{0, 1, 2, 3, 4}) {
					t.Fatalf("the epoch before step %d had the patterns %v", step, epoch)
				}
				epoch = nil
			}
		}
		again := descent.Keep(line(loss), []float64{0, 0}, 30, nil)
		descent.Seed++
		if !slices.Equal(again.Losses, history.Losses) || slices.Equal(descent.Keep(line(loss), []float64{0, 0}, 30, nil).Losses, history.Losses) {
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
		reference.Close(t, optimizer.String(), []float64{u.Carried - push(u), u.Before, u.After}, []float64{u.Step, before[0], replay.At(6)[0]}, 1e-14)
	}
}
