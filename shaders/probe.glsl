uniform mat4 view;
uniform vec2 viewport;
uniform vec3 eye;
uniform float focal;

// The place in the viewport and the depth, each from 0 to 1.
vec3 toWindow(vec4 clip) { return 0.5 * clip.xyz / clip.w + 0.5; }

// Where to look up whether a point on the surface is hidden, with the depths at which it starts to fade and has faded.
// The probe floats clear of the surface by more than the mesh's error: by some pixels, and a slack in the box's units.
vec4 probe(vec3 point, float pixels, float slack) {
    float lift = slack + max(pixels, 2.0) * (view * vec4(point, 1.0)).w / focal;
    point.z += lift;
    vec3 nearer = (eye - point) * min(3.0 * lift / distance(eye, point), 0.2);
    return vec4(toWindow(view * vec4(point + nearer, 1.0)), toWindow(view * vec4(point + 3.0 * nearer, 1.0)).z);
}

// At most 0 if a depth texture hides a probe, and at least 1 if it does not. It grows as the surface falls behind.
float clearance(sampler2D occluders, vec4 probe) {
    return (textureLod(occluders, probe.xy, 0.0).r - probe.w) / max(probe.z - probe.w, 1e-9);
}
