"""Usage: draw_matplotlib.py still OUT.png | map OUT.pdf | frames COUNT"""

import sys
import time

import matplotlib.pyplot as plt

import landscape

plt.switch_backend("Agg")


def figure(width: int, height: int) -> tuple[plt.Figure, plt.Axes]:
    fig = plt.figure(figsize=(width / 100, height / 100), dpi=100)
    ax = fig.add_subplot(projection="3d", xlabel="w1", ylabel="w2", zlabel="TSS")
    n = landscape.GRID
    fig.colorbar(ax.plot_surface(*landscape.surface(), cmap="viridis", rcount=n, ccount=n))
    for path in landscape.paths():
        ax.plot(*path.T, linewidth=3, zorder=10)
    return fig, ax


def contour_map() -> plt.Figure:
    fig = plt.figure(figsize=(40 / 3, 7.5))
    ax = fig.add_subplot(xlabel="w1", ylabel="w2")
    surface = landscape.surface()
    fig.colorbar(ax.contourf(*surface, levels=20, cmap="viridis"), label="TSS")
    ax.clabel(ax.contour(*surface, colors="black", linewidths=0.5))
    for path in landscape.paths():
        ax.plot(path[:, 0], path[:, 1], linewidth=3)
    return fig


if sys.argv[1] == "still":
    figure(1920, 1080)[0].savefig(sys.argv[2])
elif sys.argv[1] == "map":
    contour_map().savefig(sys.argv[2])
else:
    count = int(sys.argv[2])
    fig, ax = figure(1280, 720)
    fig.canvas.draw()
    start = time.perf_counter()
    for frame in range(count):
        ax.view_init(30, -60 + 3 * frame)
        fig.canvas.draw()
    print(f"{(time.perf_counter() - start) / count * 1000:.2f} ms/frame")
