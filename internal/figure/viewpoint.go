package figure

import (
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// chooseDirection turns a camera whose angles nobody has chosen to where it sees the lowest point and the paths.
func (p *Prepared) chooseDirection() {
	if !p.scene.Camera.Auto {
		return
	}
	shown := p.heights[0].content
	var trails []plot.Trail
	for i, trail := range shown.Trails {
		if !shown.Hidden(i) {
			trails = append(trails, trail.Trail)
		}
	}
	p.scene.Camera = shown.Land.Viewpoint(&p.box, trails, p.scene.Camera)
	p.scene.Camera.Auto = false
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
