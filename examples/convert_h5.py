"""Convert a surface from tomgoldstein/loss-landscape into a grid for errorscape.

    python convert_h5.py surface.h5 surface.npz
    errorscape surface.npz
"""

import argparse

import h5py
import numpy as np


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("surface")
    parser.add_argument("output")
    parser.add_argument("--key", default="train_loss", help="the height, such as test_loss or train_acc")
    parser.add_argument("--path", help="a trajectory's projection, with proj_xcoord and proj_ycoord")
    args = parser.parse_args()

    with h5py.File(args.surface, "r") as file:
        if missing := {"xcoordinates", "ycoordinates", args.key} - set(file):
            parser.error(f"{args.surface} has no {' or '.join(sorted(missing))}; it has {', '.join(file)}")
        x, y = file["xcoordinates"][:], file["ycoordinates"][:]
        # Its shape is (nx, ny), but it was filled with x varying fastest, so it is reshaped and not transposed.
        loss = file[args.key][:].astype(float).reshape(len(y), len(x))
    loss[loss == -1] = np.nan  # not yet computed
    arrays = {"x": x, "y": y, "loss": loss}
    if args.path:
        with h5py.File(args.path, "r") as file:
            arrays["path"] = np.column_stack([file["proj_xcoord"][:], file["proj_ycoord"][:]])
    with open(args.output, "xb") as output:  # which replaces no file
        np.savez(output, **arrays)


if __name__ == "__main__":
    main()
