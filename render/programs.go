package render

import "errorscape/shaders"

// programs is those that draw surfaces.
type programs struct {
	wall, line, plainLine *program
	// edge, outline and surfaces are compiled when first needed.
	edge, outline *program
	surfaces      map[shaders.Features]*program
}

func (p *programs) compile() (err error) {
	p.surfaces = map[shaders.Features]*program{}
	p.wall, err = newProgram(shaders.Wall())
	if err != nil {
		return err
	}
	p.plainLine, err = newProgram(shaders.PlainLine())
	if err != nil {
		return err
	}
	p.line, err = newProgram(shaders.Line())
	return err
}

func (p *programs) release() {
	for _, own := range []*program{p.wall, p.line, p.plainLine, p.edge, p.outline} {
		own.release()
	}
	for _, surface := range p.surfaces {
		surface.release()
	}
}

func (p *programs) edgeProgram() (_ *program, err error) {
	if p.edge == nil {
		p.edge, err = newProgram(shaders.Edge())
	}
	return p.edge, err
}

func (p *programs) outlineProgram() (_ *program, err error) {
	if p.outline == nil {
		p.outline, err = newProgram(shaders.Outline())
	}
	return p.outline, err
}

func (p *programs) surfaceProgram(features shaders.Features) (_ *program, err error) {
	if p.surfaces[features] == nil {
		p.surfaces[features], err = newProgram(shaders.Surface(features))
	}
	return p.surfaces[features], err
}
