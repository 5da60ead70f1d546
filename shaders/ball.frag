uniform vec2 viewport;
uniform sampler2D occluders;

noperspective in vec2 offset;
flat in vec4 sphere;
flat in vec4 sight;
flat in vec4 core;
flat in vec4 outline;
flat in vec4 style;
out vec4 colour;

// How many radii the mesh is in front of the centre, a little aside from this pixel.
float meshAhead(vec2 aside) {
    return (sphere.z - textureLod(occluders, (sphere.xy + offset + aside) / viewport, 0.0).r) * sight.z;
}

// The darkness at a point of the ground, which is given in radii from the sphere's centre.
float shadowAt(vec3 ground) {
    float away = max(length(ground), 1.0);
    float contact = 0.85 / (away * away * away);
    float lee = -dot(ground, lightOnScreen);
    float penumbra = 0.2 + 0.2 * abs(lee);
    float umbra = 1.0 - smoothstep(1.0 - penumbra, 1.0 + penumbra, length(ground + lee * lightOnScreen));
    float lit = (1.0 - contact) * (1.0 - 0.55 * umbra * smoothstep(-0.3, 0.5, lee));
    return (1.0 - lit) * (1.0 - smoothstep(1.8, 3.0, max(away, length(offset) / sphere.w)));
}

vec4 ballAt(float seen) {
    float radius = sphere.w, outlineWidth = style.x, inside = radius + 0.5 - length(offset);
    vec4 paint = vec4(mix(core.rgb, litSphere(core, offset / radius), style.y * seen), core.a);
    paint = mix(outline, paint, clamp(inside - outlineWidth, 0.0, 1.0));
    float rim = clamp(2.2 * outlineWidth + 1.0 - inside, 0.0, 1.0);
    return paint * clamp(inside, 0.0, 1.0) * mix(style.z * mix(0.3, 1.0, rim), 1.0, seen);
}

void main() {
    // A ball may be too large for its hollow, so only what is well in front hides it. Four pixels smooth that edge.
    vec4 ahead = vec4(meshAhead(vec2(0.0)), meshAhead(vec2(1.0, 0.0)), meshAhead(vec2(0.0, 1.0)), meshAhead(vec2(1.0)));
    float seen = style.w < 0.0 ? 1.0 - dot(smoothstep(1.3, 1.9, ahead), vec4(0.25)) : style.w;
    vec3 ground = vec3(offset / sphere.w - sight.xy * ahead.x, ahead.x);
    colour = sight.w > 0.0 ? core * shadowAt(ground) : ballAt(seen);
}
