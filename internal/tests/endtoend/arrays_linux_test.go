package endtoend_test

import "testing"

func TestArraysOfDataGiveTheTablesResult(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.python("-c", `import numpy as np
table = np.loadtxt("iris/data.csv", delimiter=",", skiprows=1, dtype=str)
X, (names, y) = table[:, :-1].astype(float), np.unique(table[:, -1], return_inverse=True)
np.savez("plain.npz", X=X, y=y.astype("uint8"))
np.savez("unnamed.npz", np.asfortranarray(X), y[:, None])
np.savez_compressed("one-hot.npz", inputs=X, targets=np.eye(3, dtype=bool)[y])
np.savez("keras.npz", x_train=X.reshape(-1, 2, 2), y_train=y, x_test=X[:9], y_test=y[:9])
np.savez("words.npz", data=X, target=table[:, -1], target_names=names)
np.savez("gaps.npz", X=np.vstack([X, [np.nan] * 4]), y=np.append(y, 0))
np.savez("own.npz", sizes=X, kind=y)
np.savez("short.npz", X=X, y=y[1:])
np.save("table.npy", np.column_stack([X, y]))`)
	const descend = "descend --steps 5 --data "
	want := s.run(descend + "iris/data.csv")
	for _, data := range []string{
		"plain.npz", "unnamed.npz", "one-hot.npz", "keras.npz", "words.npz", "gaps.npz",
		"own.npz --target kind", "table.npy",
	} {
		if s.run(descend+data) != want {
			t.Errorf("%s is learnt otherwise", data)
		}
	}
	s.says(descend+"keras.npz", `left out: "x_test", "y_test"`)
	s.says(descend+"keras.npz --target y_test --loss mse", "9 rows")
	s.says(descend+"keras.npz --test keras.npz", "9 rows to test on", `from the arrays "x_test", "y_test"`)
	s.says(descend+"plain.npz --test unnamed.npz", "150 rows to test on")
	s.refuses(descend+"plain.npz --test one-hot.npz", 2, "4 inputs and 3 targets")
	s.refuses(descend+"iris --test plain.npz", 2, "save both in one way")
	s.refuses(descend+"own.npz", 2, `--target; there are "kind", "sizes"`)
	s.refuses(descend+"short.npz", 2, "a row for each example")
	s.refuses("descend plain.npz", 2, "--data")
}

func TestNumPyReadsWhatASavedGridRecords(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.run("grid -o error.npz --grid 5x4 --height error --x-label α₁ " + irisRun)
	s.run("grid error.npz --grid 9 -o fine.npz")
	s.run("grid error.npz --grid 9 -o fine.csv")
	s.python("-c", `import numpy as np
saved = np.load("fine.npz")
assert [str(saved[key]) for key in ("x_name", "y_name", "metric")] == ["α₁", "PC 2", "Error rate"], dict(saved)
assert list(saved["computed"]) == [5, 4] and saved["loss"].shape == (9, 9)
assert (np.loadtxt("fine.csv", delimiter=",", skiprows=1)[:, 2] == saved["loss"].ravel()).all()`)
}

func TestABiasThatIsNoTensorIsNotTakenForNone(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.python("-c", `import torch; torch.save({"weight": torch.ones(1, 1), "bias": 0.5}, "line.pt")`)
	s.write("line.csv", "x,y\n1,1.5\n2,2.5\n")
	s.refuses("descend --model line.pt --data line.csv", 2, `"bias" is a Python number`)
}
