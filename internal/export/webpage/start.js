// Undoes bundle.AppendBase85.
function fromBase85(text, size) {
  const codes = new TextEncoder().encode(text), words = new Uint32Array(codes.length / 5);
  const digits = Uint8Array.from({length: 128}, (_, code) => code - 40 - (code > 60) - (code > 92));
  digits[33] = digits[62]; // ! stands for >
  for (let i = 0, at = 0; at < codes.length; i++, at += 5) {
    const low = digits[codes[at]] + 85 * (digits[codes[at + 1]] + 85 * digits[codes[at + 2]]);
    words[i] = low + Math.imul(85 * 85 * 85, digits[codes[at + 3]] + 85 * digits[codes[at + 4]]);
  }
  return new Uint8Array(words.buffer, 0, size);
}

// Unpacks the player, which is WebAssembly in gzip of some size, and runs it.
async function start(packed, size) {
  const fail = reason => {
    document.getElementById("reason").textContent = reason;
    document.body.className = "failed";
  };
  try {
    const stream = new Response(fromBase85(packed, size)).body.pipeThrough(new DecompressionStream("gzip"));
    const response = new Response(stream, {headers: {"Content-Type": "application/wasm"}});
    const compiled = await WebAssembly.compileStreaming(response);
    // It comes second, since a browser that has just started holds the page up until its graphics are ready.
    const gl = document.getElementById("picture").getContext("webgl2", {antialias: false});
    if (!gl) {
      return fail("Flying through it needs WebGL 2, which this browser lacks or has turned off.");
    }
    const go = new Go();
    const webgl = webglImports(gl, () => instance.exports.mem.buffer);
    const instance = await WebAssembly.instantiate(compiled, {...go.importObject, webgl});
    await go.run(instance);
    fail("The player has stopped. Reloading the page brings it back.");
  } catch (error) {
    fail(`This browser could not start the player: ${error.message}`);
  }
}
