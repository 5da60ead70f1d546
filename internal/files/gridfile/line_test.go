package gridfile_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/files/gridfile"
)

func TestListsWithNoYAreALine(t *testing.T) {
	metrics, err := fromArrays(t, map[string]array{
		"x": list(2, 0, 1, 3), "loss": list(5, 1, 3, math.Inf(1)), "acc": list(0.1, 0.9, 0.5, 0),
		"val_acc": list(10, 90, 50, 0), "job_mask": list(1, 1, 1, 0),
	})
	if err != nil {
		t.Fatal(err)
	}
	line := metrics[0]
	if !line.IsLine() || !slices.Equal(metrics.Names(), []string{"Loss", "acc", "val_acc"}) {
		t.Fatalf("got %q over y = %v", metrics.Names(), line.Y)
	}
	// The samples lie on 1 + 2x, and the last is a gap.
	if got := line.At(0.25, 7); math.Abs(got-1.5) > 1e-12 || !math.IsNaN(line.At(2.5, 0)) {
		t.Errorf("the heights are %v and %v", got, line.At(2.5, 0))
	}
	gradient := []float64{9, 9}
	line.NewFunction().Gradient(gradient, []float64{0.5, 0})
	if math.Abs(gradient[0]-2) > 1e-6 || gradient[1] != 0 {
		t.Errorf("the gradient is %v", gradient)
	}
	if part := line.Within([]float64{0.5, 2}, nil); !slices.Equal(part.Heights, []float64{3, 5}) {
		t.Errorf("a part has %v", part.Heights)
	}
	if line.Remarks.Rate || !metrics[1].Remarks.Rate || metrics[2].Remarks.Rate {
		t.Error("only the accuracy between 0 and 1 is a rate")
	}
}

func TestATableWithNoYIsALine(t *testing.T) {
	line, err := read("loss,x\n4,-1\n,0.5\n1,0\n2,1\n3,2\n")
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(line.X, []float64{-1, 0, 0.5, 1, 2}) || line.At(1, 0) != 2 || !math.IsNaN(line.At(0.5, 0)) {
		t.Errorf("got %v at %v", line.Heights, line.X)
	}
	if _, err := read("x,loss\n0,1\nabc,2\n2,3\n"); err == nil || !strings.Contains(err.Error(), `line 3, column "x"`) {
		t.Errorf("a word among the values of x gives the error %v", err)
	}
}

func TestListsThatAreNoLineAreRefused(t *testing.T) {
	x := list(0, 1, 2)
	for words, arrays := range map[string]map[string]array{
		"--data":             {"x": x, "labels": x},
		"no line":            {"x": x, "loss": list(1, 2)},
		"given twice":        {"x": list(0, 1, 1), "loss": x},
		"there is no curve":  {"x": x, "loss": list(1, math.NaN(), 2)},
		"should be finite n": {"x": list(0, 1, math.NaN()), "loss": x},
	} {
		if _, err := fromArrays(t, arrays); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got the error %v, want %q", err, words)
		}
	}
}

func TestNamesAreSplitBeforeTheirCommonEnding(t *testing.T) {
	for want, names := range map[string][]string{
		"loss: train,test":       {"train loss", "test_loss"},
		"Loss: ,val":             {"Loss", "val-loss"},
		"error rate: train,test": {"train error rate", "test error rate"},
		"test accuracy: ":        {"test accuracy"},
		": accuracy,error rate":  {"accuracy", "error rate"},
	} {
		var metrics gridfile.Metrics
		for _, name := range names {
			metrics = append(metrics, &gridfile.Grid{Names: [3]string{2: name}})
		}
		if common, rests := metrics.SplitNames(); common+": "+strings.Join(rests, ",") != want {
			t.Errorf("%q gives %q and %q", names, common, rests)
		}
	}
}
