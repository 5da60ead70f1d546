"""Usage: draw_pyvista.py still OUT.png | frames COUNT [aliased] | movie OUT.mp4"""

import subprocess
import sys
import time
from collections.abc import Iterator

import pyvista as pv

import landscape

HEIGHT_SCALE = 8.0
MOVIE_FRAMES = 120


def plotter(width: int, height: int) -> pv.Plotter:
    w1, w2, loss = landscape.surface()
    mesh = pv.StructuredGrid(w1, w2, loss * HEIGHT_SCALE)
    mesh["TSS"] = loss.ravel(order="F")
    plot = pv.Plotter(off_screen=True, window_size=(width, height))
    if "aliased" in sys.argv:
        plot.disable_anti_aliasing()
    else:
        plot.enable_anti_aliasing("msaa", multi_samples=4)
    plot.add_mesh(mesh, scalars="TSS", cmap="viridis", smooth_shading=True)
    for path, colour in zip(landscape.paths(), ["red", "orange", "magenta"]):
        points = path * (1, 1, HEIGHT_SCALE) + (0, 0, 0.05)
        plot.add_mesh(pv.lines_from_points(points), color=colour, line_width=4)
    plot.show_grid(xtitle="w1", ytitle="w2", ztitle="TSS")
    plot.show(auto_close=False)
    return plot


def orbit(plot: pv.Plotter, count: int) -> Iterator[None]:
    for _ in range(count):
        plot.camera.Azimuth(3)
        plot.renderer.ResetCameraClippingRange()
        plot.render()
        plot.render_window.WaitForCompletion()
        yield


if sys.argv[1] == "still":
    plotter(1920, 1080).screenshot(sys.argv[2])
elif sys.argv[1] == "frames":
    count = int(sys.argv[2])
    plot = plotter(1280, 720)
    start = time.perf_counter()
    for _ in orbit(plot, count):
        pass
    print(f"{(time.perf_counter() - start) / count * 1000:.2f} ms/frame")
else:
    plot = plotter(1280, 720)
    encoder = subprocess.Popen(
        "ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s 1280x720 -r 30 -i - "
        "-c:v libx264 -preset veryfast -pix_fmt yuv420p".split() + [sys.argv[2]],
        stdin=subprocess.PIPE,
    )
    for _ in orbit(plot, MOVIE_FRAMES):
        encoder.stdin.write(plot.image.tobytes())
    encoder.stdin.close()
    sys.exit(encoder.wait())
