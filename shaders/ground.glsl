// The surface under a pixel.
uniform sampler2D relief;
uniform vec2 halfSize;
uniform float boxHeight;
#ifdef DISTANT
const vec3 origin = vec3(0.0);
const float flatness = 0.0;
#else
// A point near the eye, as x, y and a level. Positions are measured from it, so that float32 holds up close.
uniform vec3 origin;
// At 1 the surface is a map, with no light and stronger contours.
uniform float flatness;
#endif
in vec2 texel;
// The position in the box, less the origin's.
in vec3 offset;
in float meshLevel;
#ifdef DISCARDS
in vec2 clearances;
// It comes last, since a discarded pixel gives its neighbours no derivatives.
void discardBeyondLimits() {
    if (min(clearances.x, clearances.y) < 0.0) discard;
}
#else
void discardBeyondLimits() {}
#endif

struct Ground {
    // The level, and the same less the origin's.
    float level, rise;
    // The level's change for a unit of the box.
    vec2 slope;
    // Negative where the surface is hatched.
    float margin;
};

#ifdef CLOSE
// See surface.vert.
in vec4 quadratic;
in float closeness;
#endif

Ground ground() {
    vec4 here = filtered(relief, texel);
    float meshRise = offset.z / boxHeight;
    // How far the surface is above the mesh.
    float bulge = here.r - origin.z - meshRise;
    vec2 slope = here.gb;
#ifdef CLOSE
    float closeBulge = clamp(quadratic.z + 0.5 * dot(quadratic.xy, offset.xy), -quadratic.w, quadratic.w);
    float sampled = 1.0 - clamp(closeness, 0.0, 1.0);
    bulge = mix(closeBulge, bulge, sampled);
    slope = mix(quadratic.xy, slope, sampled);
#endif
    // The pixel stands for the surface's nearest point, which on a steep slope is beside it and not above it.
    float rise = meshRise + bulge / (1.0 + (1.0 - flatness) * boxHeight * boxHeight * dot(slope, slope));
    return Ground(origin.z + rise, rise, slope, here.a);
}
