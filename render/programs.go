package render

import (
	"cmp"
	"maps"
	"slices"

	"errorscape/shaders"
)

// programs has those that draw pictures. Each is compiled when it is first asked for, unless it was started before.
type programs struct {
	wall, plainWall, line, plainLine, ball, edge, outline *program
	surfaces                                              map[shaders.Features]*program
}

// newPrograms starts on those that every surface needs.
func newPrograms() *programs {
	return &programs{
		wall:      startProgram(shaders.Wall()),
		plainLine: startProgram(shaders.PlainLine()),
		line:      startProgram(shaders.Line()),
		surfaces:  map[shaders.Features]*program{},
	}
}

// startUsual starts on the others that a window's first picture is likely to need.
func (p *programs) startUsual(driver Driver) {
	features := shaders.Features{Close: true}
	driver.adapt(&features)
	p.surfaces[features] = startProgram(shaders.Surface(features))
	p.ball = startProgram(shaders.Ball())
	if driver.Software {
		p.edge = startProgram(shaders.Edge())
	}
}

// started lists those that have been started.
func (p *programs) started() []*program {
	all := []*program{p.wall, p.plainWall, p.line, p.plainLine, p.ball, p.edge, p.outline}
	all = slices.AppendSeq(all, maps.Values(p.surfaces))
	return slices.DeleteFunc(all, func(own *program) bool { return own == nil })
}

// checkAll waits for them.
func (p *programs) checkAll() (err error) {
	for _, own := range p.started() {
		err = cmp.Or(err, own.check())
	}
	return err
}

func (p *programs) release() {
	for _, own := range p.started() {
		own.release()
	}
}

// ready returns the program in a slot, and first fills that if it is empty.
func ready(slot **program, source func() shaders.Program) (*program, error) {
	if *slot == nil {
		*slot = startProgram(source())
	}
	return *slot, (*slot).check()
}

func (p *programs) surfaceProgram(features shaders.Features) (*program, error) {
	if p.surfaces[features] == nil {
		p.surfaces[features] = startProgram(shaders.Surface(features))
	}
	return p.surfaces[features], p.surfaces[features].check()
}
