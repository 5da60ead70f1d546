"""Usage: draw_matplotlib.py still OUT.png | frames COUNT"""

import sys
import time

import landscape
import matplotlib.pyplot as plt

plt.switch_backend("Agg")


def figure(width: int, height: int) -> tuple[plt.Figure, plt.Axes]:
    fig = plt.figure(figsize=(width / 100, height / 100), dpi=100)
    ax = fig.add_subplot(projection="3d", xlabel="w1", ylabel="w2", zlabel="TSS")
    n = landscape.GRID
    fig.colorbar(ax.plot_surface(*landscape.surface(), cmap="viridis", rcount=n, ccount=n))
    for path in landscape.paths():
        ax.plot(*path.T, linewidth=3, zorder=10)
    return fig, ax


if sys.argv[1] == "still":
    figure(1920, 1080)[0].savefig(sys.argv[2])
else:
    count = int(sys.argv[2])
    fig, ax = figure(1280, 720)
    fig.canvas.draw()
    start = time.perf_counter()
    for frame in range(count):
        ax.view_init(30, -60 + 3 * frame)
        fig.canvas.draw()
    print(f"{(time.perf_counter() - start) / count * 1000:.2f} ms/frame")
