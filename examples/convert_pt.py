"""Convert a state dict from torch.save into an .npz for errorscape --model.

    python convert_pt.py model.pt model.npz

It runs none of the file's code. If the file holds a whole module, save module.state_dict() in its place.
"""

import argparse

import numpy as np
import torch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("output")
    args = parser.parse_args()

    state = torch.load(args.model, map_location="cpu", weights_only=True)
    for key in ("state_dict", "model_state_dict", "model", "net"):  # where a training checkpoint keeps it
        if isinstance(state.get(key), dict):
            state = state[key]
    if others := [name for name, value in state.items() if not torch.is_tensor(value)]:
        parser.error(f"{args.model} is no state dict: {', '.join(map(str, others))} should be tensors")
    arrays = {name: (value.float() if value.dtype == torch.bfloat16 else value).detach().numpy() for name, value in state.items()}
    with open(args.output, "xb") as output:  # which replaces no file
        np.savez(output, **arrays)


if __name__ == "__main__":
    main()
