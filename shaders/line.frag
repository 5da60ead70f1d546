uniform vec2 viewport;
uniform float radius;
uniform float outlineWidth;
uniform vec4 core;
uniform vec4 outline;
uniform float blur;
uniform float shadowReach;
uniform float shadowOpacity;
uniform sampler2D occluders;
// The opacity of the dashes of a part behind the occluders.
uniform float hiddenOpacity;
// Depth is layer.x + layer.y * rank; see drawRibbons in package render.
uniform vec2 layer;

noperspective in vec2 pixel;
flat in vec4 ends;
flat in vec4 probeFrom;
flat in vec4 probeTo;
flat in vec4 sizes;
out vec4 colour;

void main() {
    vec2 span = ends.zw - ends.xy, offset = pixel - ends.xy;
    float share = clamp(dot(offset, span) / max(dot(span, span), 1e-8), 0.0, 1.0);
    offset -= share * span;
    float away = length(offset);
    float grown = mix(sizes.z, sizes.w, share);
    float edge = grown + 0.5, reach = edge + shadowReach * (grown - radius);
    if (away >= reach) discard;

    // The centre line decides for the whole width, so a slope never cuts into a ribbon's side.
    vec4 probe = mix(probeFrom, probeTo, share);
    float occluder = textureLod(occluders, probe.xy / viewport, 0.0).r;
    float clear = (occluder - probe.w) / max(probe.z - probe.w, 1e-9);
    float seen = clamp(clear, 0.0, 1.0);

    float body = seen * step(blur, 0.0) * smoothstep(1.15, 1.6, grown / radius);
    vec4 paint = vec4(mix(core.rgb, litSphere(core, offset / grown), body), core.a);
    paint = mix(outline, paint, clamp(edge - outlineWidth - away, 0.0, 1.0));
    float cover = clamp((edge - away) / (1.0 + blur * grown), 0.0, 1.0);
    float dash = smoothstep(0.17, 0.27, abs(fract(mix(sizes.x, sizes.y, share)) - 0.5));
    colour = paint * cover * mix(hiddenOpacity * mix(0.15, 1.0, dash), 1.0, seen);

    // A tube shades the ground if that is close behind it, and most on the side away from the light.
    float skirt = clamp((reach - away) / (reach - grown), 0.0, 1.0);
    float lee = 0.55 - 0.6 * dot(offset, lightOnScreen.xy) / max(away, 1e-3);
    colour.a += (1.0 - cover) * shadowOpacity * body * skirt * skirt * lee * clamp(2.0 - 0.3 * clear, 0.0, 1.0);

    gl_FragDepth = layer.x + layer.y * (floor(255.0 * away / reach) + (seen == 0.0 ? 256.0 : 0.0));
}
