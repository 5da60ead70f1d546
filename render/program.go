package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// program is linked shaders. They make their vertices from gl_VertexID, so its
// vertex array is empty; a core context insists on one all the same.
type program struct {
	id, vertexArray uint32
	locations       map[string]int32
	// unchecked has the shaders with their sources, until the program is known to be sound.
	unchecked map[uint32]string
}

// newProgram is [startProgram], and waits for the result.
func newProgram(source shaders.Program) (*program, error) {
	p := startProgram(source)
	if err := p.check(); err != nil {
		p.release()
		return nil, err
	}
	return p, nil
}

// startProgram does not wait for the driver, which in a browser compiles in another process. Check it before use.
func startProgram(source shaders.Program) *program {
	if !gl.ES && source.Compute == "" && strings.HasPrefix(gl.GetString(gl.RENDERER), "llvmpipe") {
		source = source.WithFlatUniforms()
	}
	return link(source.Versioned(gl.ES))
}

func link(source shaders.Program) *program {
	p := &program{id: gl.CreateProgram(), vertexArray: gl.CreateVertexArray(), locations: map[string]int32{}}
	p.unchecked = map[uint32]string{}
	for _, stage := range []struct {
		kind   uint32
		source string
	}{
		{gl.VERTEX_SHADER, source.Vertex},
		{gl.FRAGMENT_SHADER, source.Fragment},
		{gl.COMPUTE_SHADER, source.Compute},
	} {
		if stage.source != "" {
			p.unchecked[p.attach(stage.kind, stage.source)] = stage.source
		}
	}
	gl.LinkProgram(p.id)
	return p
}

// check waits until the program is linked, and returns why it cannot be.
func (p *program) check() error {
	if p.unchecked == nil {
		return nil
	}
	linkLog, failed := gl.ProgramFailure(p.id)
	if !failed {
		p.deleteShaders()
		return nil
	}
	for shader, text := range p.unchecked {
		if log, failed := gl.ShaderFailure(shader); failed {
			return fmt.Errorf("compiling a shader: %s\n%s", log, shaders.Numbered(text))
		}
	}
	return fmt.Errorf("linking shaders: %s", linkLog)
}

func (p *program) deleteShaders() {
	for shader := range p.unchecked {
		gl.DeleteShader(shader)
	}
	p.unchecked = nil
}

func (p *program) attach(kind uint32, source string) (shader uint32) {
	shader = gl.CreateShader(kind)
	gl.ShaderSource(shader, source)
	gl.CompileShader(shader)
	gl.AttachShader(p.id, shader)
	return shader
}

func (p *program) release() {
	if p != nil {
		p.deleteShaders()
		gl.DeleteProgram(p.id)
		gl.DeleteVertexArray(p.vertexArray)
	}
}

func (p *program) use() {
	gl.UseProgram(p.id)
	gl.BindVertexArray(p.vertexArray)
}

func (p *program) uniform(name string) int32 {
	location, known := p.locations[name]
	if !known {
		location = gl.GetUniformLocation(p.id, name)
		p.locations[name] = location
	}
	return location
}

func (p *program) setInt(name string, v int)         { gl.Uniform1i(p.uniform(name), int32(v)) }
func (p *program) setFloat(name string, v float32)   { gl.Uniform1f(p.uniform(name), v) }
func (p *program) setVec2(name string, v mgl32.Vec2) { gl.Uniform2fv(p.uniform(name), v[:]) }
func (p *program) setVec3(name string, v mgl32.Vec3) { gl.Uniform3fv(p.uniform(name), v[:]) }
func (p *program) setVec4(name string, v mgl32.Vec4) { gl.Uniform4fv(p.uniform(name), v[:]) }

func (p *program) setMat4(name string, m mgl32.Mat4) { gl.UniformMatrix4fv(p.uniform(name), m[:]) }

func (p *program) setTexture(name string, unit int, texture uint32) {
	p.bind(name, unit, gl.TEXTURE_2D, texture)
}

func (p *program) bind(name string, unit int, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(kind, texture)
	p.setInt(name, unit)
}
