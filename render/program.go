package render

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/render/internal/gl"
	"errorscape/shaders"
)

// program is linked shaders. They make their vertices from gl_VertexID, so its
// vertex array is empty; a core context insists on one all the same.
type program struct {
	id, vertexArray uint32
	locations       map[string]int32
}

func newProgram(source shaders.Program) (*program, error) { return link(source.Versioned(gl.ES)) }

// link asks how the shaders fared only if the program fails, since in a browser each question waits for the driver.
func link(source shaders.Program) (*program, error) {
	p := &program{id: gl.CreateProgram(), vertexArray: gl.CreateVertexArray(), locations: map[string]int32{}}
	sources := map[uint32]string{}
	for _, stage := range []struct {
		kind   uint32
		source string
	}{
		{gl.VERTEX_SHADER, source.Vertex},
		{gl.FRAGMENT_SHADER, source.Fragment},
		{gl.COMPUTE_SHADER, source.Compute},
	} {
		if stage.source != "" {
			shader := p.attach(stage.kind, stage.source)
			defer gl.DeleteShader(shader)
			sources[shader] = stage.source
		}
	}
	gl.LinkProgram(p.id)
	log, failed := gl.ProgramFailure(p.id)
	if !failed {
		return p, nil
	}
	defer p.release()
	for shader, text := range sources {
		if log, failed := gl.ShaderFailure(shader); failed {
			return nil, fmt.Errorf("compiling a shader: %s\n%s", log, shaders.Numbered(text))
		}
	}
	return nil, fmt.Errorf("linking shaders: %s", log)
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
