"""Loss landscapes of PyTorch models, computed and drawn by errorscape.

import errorscape as es

landscape = es.plane(model, loader, torch.nn.functional.cross_entropy)
landscape.render("landscape.png")
"""

from ._landscape import Landscape, load, render, show
from ._program import Error
from ._sampling import line, plane

__all__ = ["Error", "Landscape", "line", "load", "plane", "render", "show"]
