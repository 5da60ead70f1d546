uniform vec2 viewport;
uniform float radius;
uniform float coreRadius;
uniform vec4 core;
uniform vec4 outline;
uniform sampler2D occluders;
// The opacity of the dashes of a part behind the occluders.
uniform float hiddenOpacity;
// Depth is layer.x + layer.y * rank; see drawRibbons in package render.
uniform vec2 layer;

noperspective in vec2 pixel;
flat in vec4 ends;
flat in vec4 probeFrom;
flat in vec4 probeTo;
flat in vec2 dashes;
out vec4 colour;

void main() {
    vec2 span = ends.zw - ends.xy, offset = pixel - ends.xy;
    float share = clamp(dot(offset, span) / max(dot(span, span), 1e-8), 0.0, 1.0);
    float away = length(offset - share * span);
    float cover = clamp(radius + 0.5 - away, 0.0, 1.0);
    if (cover == 0.0) discard;

    // The centre line decides for the whole width, so a slope never cuts into a ribbon's side.
    vec4 probe = mix(probeFrom, probeTo, share);
    float occluder = textureLod(occluders, probe.xy / viewport, 0.0).r;
    float seen = clamp((occluder - probe.w) / max(probe.z - probe.w, 1e-9), 0.0, 1.0);

    vec4 paint = mix(outline, core, clamp(coreRadius + 0.5 - away, 0.0, 1.0));
    float dash = smoothstep(0.17, 0.27, abs(fract(mix(dashes.x, dashes.y, share)) - 0.5));
    colour = paint * cover * mix(hiddenOpacity * mix(0.15, 1.0, dash), 1.0, seen);
    gl_FragDepth = layer.x + layer.y * (floor(255.0 * away / (radius + 0.5)) + (seen == 0.0 ? 256.0 : 0.0));
}
