package gridfile_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/files/table"
	"errorscape/internal/files/tensors"
)

// height tells every point of the test grids from every other.
func height(x, y float64) float64 { return x*x + 100*y }

type array struct {
	shape  []uint64
	values []float64
}

func list(values ...float64) array { return array{[]uint64{uint64(len(values))}, values} }

// mesh has a row for each of the first values.
func mesh(rows, columns array, of func(row, column float64) float64) array {
	m := array{shape: []uint64{rows.shape[0], columns.shape[0]}}
	for _, row := range rows.values {
		for _, column := range columns.values {
			m.values = append(m.values, of(row, column))
		}
	}
	return m
}

func (a array) reshaped(shape ...uint64) array { return array{shape, a.values} }

func fromArrays(t *testing.T, arrays map[string]array) (gridfile.Metrics, error) {
	t.Helper()
	views := map[string]safetensors.TensorView{}
	for name, a := range arrays {
		var data bytes.Buffer
		if err := binary.Write(&data, binary.LittleEndian, a.values); err != nil {
			t.Fatal(err)
		}
		views[name], _ = safetensors.NewTensorView(safetensors.F64, a.shape, data.Bytes())
	}
	file, _ := safetensors.Serialize(views, nil)
	parsed, err := tensors.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return gridfile.FromArrays(parsed)
}

func checkHeights(t *testing.T, name string, g *gridfile.Grid, count int) {
	t.Helper()
	if len(g.Heights) != count {
		t.Errorf("%s has %d heights, want %d", name, len(g.Heights), count)
	}
	for i, got := range g.Heights {
		if x, y := g.X[i%len(g.X)], g.Y[i/len(g.X)]; got != height(x, y) {
			t.Errorf("%s has %v at (%v, %v)", name, got, x, y)
		}
	}
}

func TestArraysInEitherIndexingGiveTheSameGrid(t *testing.T) {
	first, second := func(a, _ float64) float64 { return a }, func(_, b float64) float64 { return b }
	turned := func(y, x float64) float64 { return height(x, y) }
	x := list(1, 2, 4)
	for _, y := range []array{list(9, 7, 6), list(5, 6)} {
		ny, square := y.shape[0], y.shape[0] == 3
		xy, ij := mesh(y, x, turned), mesh(x, y, height)
		xs, ys, triples := mesh(x, y, first), mesh(x, y, second), array{shape: []uint64{3 * ny, 3}}
		for i, z := range ij.values {
			triples.values = append(triples.values, xs.values[i], ys.values[i], z)
		}
		files := map[string]map[string]array{
			"lists":       {"xs": x, "ys": y, "losses": xy},
			"one array":   {"": triples},
			"three lists": {"": {[]uint64{3, 3 * ny}, slices.Concat(xs.values, ys.values, ij.values)}},
			"xy":          {"X": mesh(y, x, second), "Y": mesh(y, x, first), "Z": xy},
			"ij":          {"xx": mesh(x, y, first), "yy": mesh(x, y, second), "zz": ij},
			"both":        {"x": x, "y": y, "X": mesh(x, y, first), "Y": mesh(x, y, second), "Z": ij},
			"sparse":      {"x_grid": x.reshaped(3, 1), "y_grid": y.reshaped(1, ny), "train_loss": ij},
			"no names":    {"arr_0": mesh(x, y, first), "arr_1": mesh(x, y, second), "arr_2": ij},
			"own names":   {"rate": mesh(y, x, second), "decay": mesh(y, x, first), "energy": xy},
			"points": {
				"x": mesh(x, y, first).reshaped(3 * ny), "y": mesh(x, y,
					second).reshaped(3 * ny), "z": ij.reshaped(3 * ny),
			},
		}
		if !square {
			files["ij lists"] = map[string]array{"alphas": x, "betas": y, "loss": ij}
			files["own lists"] = map[string]array{"rate": x, "decay": y, "energy": xy, "seed": list(1)}
		}
		for name, file := range files {
			metrics, err := fromArrays(t, file)
			if err != nil || len(metrics) != 1 {
				t.Fatalf("%s: %v, %v", name, metrics, err)
			}
			checkHeights(t, name, metrics[0], 3*int(ny))
		}
	}
}

func TestArraysThatDoNotSettleTheGridAreRefused(t *testing.T) {
	x, y := list(1, 2, 4), list(5, 6)
	for want, file := range map[string]map[string]array{
		"ambiguous whether x or y varies fastest": {"x": x, "y": y, "loss": mesh(x, y, height).reshaped(6)},
		`ambiguous whether "decay" runs along`:    {"rate": x, "decay": x, "loss": mesh(x, x, height)},
		`whether "theta0_vals" runs`:              {"theta0_vals": x, "theta1_vals": x, "J_vals": mesh(x, x, height)},
		"convert_h5": {"xcoordinates": x, "ycoordinates": y,
			"train_loss": mesh(x, y, height)},
		"--data":           {"X": mesh(x, y, height), "y": x},
		"--model":          {"dense/kernel": mesh(x, y, height), "dense/bias": y},
		"a row for each y": {"x": x, "y": y, "loss": mesh(x, x, height)},
	} {
		if _, err := fromArrays(t, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOnlyTheFirstMetricHasThePathsOwnHeights(t *testing.T) {
	x := list(0, 1)
	metrics, err := fromArrays(t, map[string]array{
		"x": x, "y": x, "acc": mesh(x, x, math.Max), "test_loss": mesh(x, x, math.Min), "train_loss": mesh(x, x,
			math.Hypot),
		"path": list(0, 0, 5, 1, 1, 4).reshaped(2, 3),
	})
	if err != nil || !slices.Equal(metrics.Names(), []string{"train_loss", "test_loss", "acc"}) {
		t.Fatal(metrics, err)
	}
	acc, err := metrics.Find("ACC")
	got := fmt.Sprint(metrics[0].Paths[0].Steps, acc.Paths[0].Steps, acc.Heights, err)
	if got != "[[0 0 5] [1 1 4]] [[0 0] [1 1]] [0 1 1 1] <nil>" {
		t.Error(got)
	}
}

func TestTextInEachLayoutGivesTheSameGrid(t *testing.T) {
	for name, text := range map[string]string{
		"pandas' pivot":  ",1,2,4\n5,501,504,516\n6,601,604,616\n",
		"pandas' levels": ",loss,loss\ny,5,6\nx,,\n1,501,601\n2,504,604\n4,516,616\n",
		"three rows":     "1 2 4 1 2 4\n5 5 5 6 6 6\n501 504 516 601 604 616\n",
		"decimal commas": "1,0 5,0 501,0\n2,0 5,0 504,0\n4,0 5,0 516,0\n1,0 6,0 601,0\n2,0 6,0 604,0\n4,0 6,0 616,0\n",
		"timings":        "lr,wd,time,mse\n1,5,9,501\n2,5,8,504\n4,5,7,516\n1,6,9,601\n2,6,3,604\n4,6,2,616\n",
		"x down":         "x,5,6\n1,501,601\n2,504,604\n4,516,616\n",
		"both named":     "x\\y;6;5;\n1;601;501;\n2;604;504;\n4;616;516;\n",
		"pandas' index":  ",x,y,z\n0,1,5,501\n1,2,5,504\n2,4,5,516\n3,1,6,601\n4,2,6,604\n5,4,6,616\n",
		"a sweep": "run,seed,lr,wd,val_loss\na,0,1,5,501\nb,0,2,5,504\nc,0,4,5,516\n" +
			"d,0,1,6,601\ne,0,2,6,604\nf,0,4,6,616\n",
		"no header":      "1 5 501 0\n2 5 504 0\n4 5 516 1\n1 6 601 0\n2 6 604 1\n4 6 616 1\n",
		"savetxt's head": "# y x loss\n5 1 501\n5 2 504\n5 4 516\n6 1 601\n6 2 604\n6 4 616\n",
		"set table": "\n# Surface 0 of 1 surfaces\n\n# IsoCurve 0, 3 points\n# x y z type\n" +
			" 1  6  601 i\n 2  6  604 i\n 4  6  616 i\n\n" +
			"# IsoCurve 1, 3 points\n# x y z type\n 1  5  501 i\n 2  5  504 i\n 4  5  516 i\n\n",
	} {
		g, err := read(text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		checkHeights(t, name, g, 6)
	}
}

func TestAMatrixThatMayHaveAxesIsRefusedUntilTold(t *testing.T) {
	for _, corner := range []string{"3", "7", "nan"} {
		text := corner + " 1 2 4\n5 501 504 516\n6 601 604 616\n"
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), "--header yes") {
			t.Errorf("with %s in the corner: %v", corner, err)
		}
		for answer, count := range map[string]int{"yes": 6, "no": 12} {
			cells, err := table.Read(strings.NewReader(text), table.Options{Header: answer, MostRows: 9})
			if err != nil {
				t.Fatal(err)
			}
			metrics, err := gridfile.FromTable(cells, true)
			if err != nil || len(metrics[0].Heights) != count {
				t.Fatalf("with %s in the corner and --header %s: %v, %v", corner, answer, metrics, err)
			}
			if answer == "yes" {
				checkHeights(t, corner, metrics[0], count)
			}
		}
	}
}

func TestASlopingMatrixKeepsEveryRowAndColumn(t *testing.T) {
	for text, want := range map[string]string{
		"0,1,2,3\n1,2,3,4\n2,3,4,5\n":          "[0 1 2 3 1 2 3 4 2 3 4 5]",
		"0,1,2,3\n1,5,3,4\n2,9,4,5\n4,2,4,7\n": "[1 5 3 4 2 9 4 5 4 2 4 7]",
		"5,1,,3\n1,2,,4\n":                     "[5 1 NaN 3 1 2 NaN 4]",
	} {
		if g, err := read(text); err != nil || fmt.Sprint(g.Heights) != want {
			t.Errorf("%q: got %v, %v", text, g, err)
		}
	}
}
