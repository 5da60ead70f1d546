// The surface under a pixel.
uniform sampler2D relief;
// A point near the eye, as x, y and a level. Positions are measured from it, so that float32 holds up close.
uniform vec3 origin;
uniform vec2 halfSize;
uniform float boxHeight;
// At 1 the surface is a map, with no light and stronger contours.
uniform float flatness;
in vec2 texel;
// The position in the box, less the origin's.
in vec3 offset;
in float meshLevel;

struct Ground {
    // The level, and the same less the origin's.
    float level, rise;
    // The level's change for a unit of the box.
    vec2 slope;
    // Negative where the surface is hatched.
    float margin;
};

#ifdef CARD
// A graphics card filters with weights of 8 bits, which would put steps into a magnified contour.
vec4 filtered(sampler2D grid, vec2 at) {
    ivec2 size = textureSize(grid, 0);
    vec2 place = at * vec2(size) - 0.5;
    ivec2 cell = clamp(ivec2(place), ivec2(0), size - 2);
    vec2 share = place - vec2(cell);
    vec4 near = texelFetch(grid, cell, 0), far = texelFetch(grid, cell + ivec2(0, 1), 0);
    near += share.x * (texelFetch(grid, cell + ivec2(1, 0), 0) - near);
    far += share.x * (texelFetch(grid, cell + ivec2(1, 1), 0) - far);
    return near + share.y * (far - near);
}
#else
vec4 filtered(sampler2D grid, vec2 at) { return textureLod(grid, at, 0.0); }
#endif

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
