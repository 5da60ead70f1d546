package render

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/shaders"
)

// program is linked shaders. They make their vertices from gl_VertexID, so its
// vertex array is empty; a core context insists on one all the same.
type program struct {
	id, vertexArray uint32
}

func newProgram(source shaders.Program) (*program, error) {
	p := &program{id: gl.CreateProgram()}
	gl.GenVertexArrays(1, &p.vertexArray)
	for _, stage := range []struct {
		kind   uint32
		source string
	}{
		{gl.VERTEX_SHADER, source.Vertex},
		{gl.FRAGMENT_SHADER, source.Fragment},
		{gl.COMPUTE_SHADER, source.Compute},
	} {
		if stage.source == "" {
			continue
		}
		if err := p.attach(stage.kind, stage.source); err != nil {
			p.release()
			return nil, err
		}
	}
	gl.LinkProgram(p.id)
	if log, failed := failure(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); failed {
		p.release()
		return nil, fmt.Errorf("linking shaders: %s", log)
	}
	return p, nil
}

func (p *program) attach(kind uint32, source string) error {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	if log, failed := failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); failed {
		return fmt.Errorf("compiling a shader: %s\n%s", log, shaders.Numbered(source))
	}
	gl.AttachShader(p.id, shader)
	return nil
}

// failure returns the log of a shader or a program whose status is false.
func failure(
	id, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8),
) (log string, failed bool) {
	var succeeded, length int32
	get(id, status, &succeeded)
	if succeeded == gl.TRUE {
		return "", false
	}
	text := make([]byte, 4096)
	getLog(id, int32(len(text)), &length, &text[0])
	return string(text[:length]), true
}

func (p *program) release() {
	if p != nil {
		gl.DeleteProgram(p.id)
		gl.DeleteVertexArrays(1, &p.vertexArray)
	}
}

func (p *program) use() {
	gl.UseProgram(p.id)
	gl.BindVertexArray(p.vertexArray)
}

func (p *program) uniform(name string) int32 { return gl.GetUniformLocation(p.id, gl.Str(name+"\x00")) }

func (p *program) setInt(name string, v int)         { gl.Uniform1i(p.uniform(name), int32(v)) }
func (p *program) setFloat(name string, v float32)   { gl.Uniform1f(p.uniform(name), v) }
func (p *program) setVec2(name string, v mgl32.Vec2) { gl.Uniform2fv(p.uniform(name), 1, &v[0]) }
func (p *program) setVec3(name string, v mgl32.Vec3) { gl.Uniform3fv(p.uniform(name), 1, &v[0]) }
func (p *program) setVec4(name string, v mgl32.Vec4) { gl.Uniform4fv(p.uniform(name), 1, &v[0]) }

func (p *program) setMat4(name string, m mgl32.Mat4) {
	gl.UniformMatrix4fv(p.uniform(name), 1, false, &m[0])
}

func (p *program) setTexture(name string, unit int, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(kind, texture)
	p.setInt(name, unit)
}
