"""Writes arrays.npz and lone.npy. Run it in this folder."""

import numpy as np

arrays: dict[str, np.ndarray] = {"bool": np.array([True, False, True])}
for order, word in (("<", "little"), (">", "big")):
    for code in ("i1", "i2", "i4", "i8", "f2", "f4", "f8"):
        arrays[f"signed {word} {code}"] = np.array([-100, 0, 7], order + code)
    for size in (1, 2, 4, 8):
        arrays[f"unsigned {word} {size}"] = np.array([2 ** (8 * size - 1), 0, 7], f"{order}u{size}")
    arrays[f"str {word}"] = np.array(["w₁", "", "loss"], order + "U6")
cube = np.arange(24.0).reshape(2, 3, 4)
arrays |= {"c": cube, "fortran": np.asfortranarray(cube), "scalar": np.array(2.5), "empty": np.zeros((0, 3))}
arrays |= {"bytes": np.array([b"cat", b"horse"]), "word": np.array("accuracy"), "no word": np.array("")}
arrays |= {"fortran text": np.asfortranarray([["a", "b"], ["c", "d"]]), "complex": np.array([1j])}
np.savez_compressed("arrays.npz", **arrays)
np.save("lone.npy", np.asfortranarray(cube, ">i2"))
