// Unpacks the player, which is WebAssembly in gzip and Base64, and runs it.
async function start(packed) {
  const fail = reason => {
    document.getElementById("reason").textContent = reason;
    document.body.className = "failed";
  };
  const gl = document.getElementById("picture").getContext("webgl2", {antialias: false});
  if (!gl) {
    return fail("Flying through it needs WebGL 2, which this browser lacks or has turned off.");
  }
  try {
    const bytes = Uint8Array.fromBase64?.(packed) ?? Uint8Array.from(atob(packed), char => char.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const response = new Response(stream, {headers: {"Content-Type": "application/wasm"}});
    const go = new Go();
    const webgl = webglImports(gl, () => instance.exports.mem.buffer);
    const {instance} = await WebAssembly.instantiateStreaming(response, {...go.importObject, webgl});
    await go.run(instance);
    fail("The player has stopped. Reloading the page brings it back.");
  } catch (error) {
    fail(`This browser could not start the player: ${error.message}`);
  }
}
