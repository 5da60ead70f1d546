// The directions to the light and halfway from there to the eye: right, up and out of the screen.
uniform vec3 lightOnScreen;
uniform vec3 halfwayOnScreen;

// The colour of a glossy sphere, at an offset from its centre in radii. Its middle has about the paint's own.
// Both are premultiplied.
vec3 litSphere(vec4 paint, vec2 offset) {
    vec3 normal = vec3(offset, sqrt(max(1.0 - dot(offset, offset), 0.0)));
    float diffuse = mix(0.5, 1.06, smoothstep(-0.6, 1.05, dot(normal, lightOnScreen)));
    float gloss = max(1.0 - 9.0 * (1.0 - dot(normal, halfwayOnScreen)), 0.0);
    gloss *= gloss;
    return mix(min(paint.rgb * diffuse, paint.a), vec3(paint.a), 0.6 * gloss * gloss);
}
