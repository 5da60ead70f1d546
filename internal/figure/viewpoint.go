package figure

import (
	"slices"

	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// chooseDirection turns a camera whose angles nobody has chosen to where it sees the first surface's lowest point,
// and the paths in every plot with the same box.
func (p *Prepared) chooseDirection() {
	if !p.scene.Camera.Auto {
		return
	}
	isSurface := func(one *PreparedPlot) bool { return !one.scene.Curved() }
	first := p.plots[max(slices.IndexFunc(p.plots, isSurface), 0)]
	var trails []plot.Trail
	for _, one := range p.plots {
		shown := one.heights[0].content
		for i, trail := range shown.Trails {
			if !shown.Hidden(i) && one.box == first.box {
				trails = append(trails, trail.Trail)
			}
		}
	}
	p.scene.Camera = first.landscape(0).Viewpoint(&first.box, trails, p.scene.Camera)
	p.scene.Camera.Auto = false
	for _, one := range p.plots {
		one.scene.Camera = p.scene.Camera
	}
}

// Directed returns a camera with the prepared scene's angles, unless it has its own.
func (p *Prepared) Directed(c scene.Camera) scene.Camera {
	if c.Auto {
		c.Azimuth = p.scene.Camera.Azimuth
		c.Elevation = p.scene.Camera.Elevation
		c.Auto = false
	}
	return c
}
