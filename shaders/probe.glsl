uniform mat4 view;
uniform vec2 viewport;
uniform vec3 eye;
uniform float focal;

vec3 toScreen(vec4 clip) { return (0.5 * clip.xyz / clip.w + 0.5) * vec3(viewport, 1.0); }

// Where to look up whether a point on the surface is hidden, with the depths at which it starts to fade and has faded.
// The probe floats clear of the surface by more than the mesh's error: by some pixels, and a slack in the box's units.
vec4 probe(vec3 point, float pixels, float slack) {
    float clearance = slack + max(pixels, 2.0) * (view * vec4(point, 1.0)).w / focal;
    point.z += clearance;
    vec3 nearer = (eye - point) * min(3.0 * clearance / distance(eye, point), 0.2);
    return vec4(toScreen(view * vec4(point + nearer, 1.0)), toScreen(view * vec4(point + 3.0 * nearer, 1.0)).z);
}
