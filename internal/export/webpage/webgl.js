// The imports of render/internal/gl. WebGL's objects get numbers, and pointers into Go's memory become arrays.
function webglImports(gl, memory) {
  const objects = new Map();
  let lastName = 0;
  const named = object => (objects.set(++lastName, object), lastName);
  const at = name => objects.get(name) ?? null;
  const view = (type, first, size) => new type(memory(), first >>> 0, size / type.BYTES_PER_ELEMENT);
  const arrayTypes = {[gl.FLOAT]: Float32Array, [gl.UNSIGNED_INT]: Uint32Array, [gl.UNSIGNED_BYTE]: Uint8Array};
  const pixels = (kind, first, size) => size ? view(arrayTypes[kind], first, size) : null;
  const floats = (first, count) => view(Float32Array, first, 4 * count);
  const text = (first, size) => new TextDecoder().decode(view(Uint8Array, first, size));
  const give = (text, first, room) => new TextEncoder().encodeInto(text ?? "", view(Uint8Array, first, room)).written;

  const imports = {
    attachShader: (program, shader) => gl.attachShader(at(program), at(shader)),
    bufferData: (target, first, size, usage) => gl.bufferData(target, view(Uint8Array, first, size), usage),
    framebufferRenderbuffer: (target, point, kind, name) => gl.framebufferRenderbuffer(target, point, kind, at(name)),
    framebufferTexture2D: (target, point, kind, name, level) =>
      gl.framebufferTexture2D(target, point, kind, at(name), level),
    getExtension: (first, size) => Boolean(gl.getExtension(text(first, size))),
    getProgramInfoLog: (name, first, room) => give(gl.getProgramInfoLog(at(name)), first, room),
    getShaderInfoLog: (name, first, room) => give(gl.getShaderInfoLog(at(name)), first, room),
    getString: (name, first, room) => give(gl.getParameter(name), first, room),
    getUniformLocation: (program, first, size) => named(gl.getUniformLocation(at(program), text(first, size))),
    readPixels: (x, y, width, height, format, kind, first, size) =>
      gl.readPixels(x, y, width, height, format, kind, pixels(kind, first, size)),
    shaderSource: (shader, first, size) => gl.shaderSource(at(shader), text(first, size)),
    texImage2D: (level, internal, width, height, format, kind, first, size) =>
      gl.texImage2D(gl.TEXTURE_2D, level, internal, width, height, 0, format, kind, pixels(kind, first, size)),
    texSubImage2D: (top, width, height, format, kind, first, size) =>
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, width, height, format, kind, pixels(kind, first, size)),
    uniformMatrix4fv: (location, first, count) => gl.uniformMatrix4fv(at(location), false, floats(first, count)),
  };
  const define = (names, make) => names.split(/\s+/).forEach(name => imports[name] = make(gl[name].bind(gl)));
  for (const kind of ["Buffer", "Framebuffer", "Program", "Renderbuffer", "Shader", "Texture", "VertexArray"]) {
    define("create" + kind, call => (...numbers) => named(call(...numbers)));
    define("delete" + kind, call => name => (call(at(name)), objects.delete(name)));
  }
  define("bindBuffer bindFramebuffer bindRenderbuffer bindTexture", call => (target, name) => call(target, at(name)));
  define("uniform2fv uniform3fv uniform4fv", call => (name, first, count) => call(at(name), floats(first, count)));
  define("bindVertexArray compileShader linkProgram useProgram", call => name => call(at(name)));
  define("getProgramParameter getShaderParameter uniform1f uniform1i", call => (name, value) => call(at(name), value));
  define(`activeTexture blendFunc blitFramebuffer checkFramebufferStatus clear clearColor colorMask depthFunc depthMask
    depthRange disable disableVertexAttribArray drawArrays drawElements enable enableVertexAttribArray finish flush
    getError getParameter pixelStorei renderbufferStorageMultisample scissor texParameteri vertexAttribPointer
    viewport`, call => call);
  return imports;
}
