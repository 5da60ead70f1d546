uniform sampler2D relief;
uniform sampler2D colourMap;
uniform float boxHeight;
uniform vec3 light;
uniform vec3 halfway;
#ifdef UNEVEN
// For each level from 0 to 1, that of the nearest contour and the gap to the next.
uniform sampler2D contours;
#else
// The level of one contour, and the gap between any two.
uniform vec2 contours;
#endif
#ifdef CUT
uniform vec2 limits;
in float meshLevel;
#endif
uniform float contourWidth;
// At 1 the surface is a map, with no light and stronger contours.
uniform float flatness;
#ifdef TINTED
uniform sampler2D tint;
uniform vec4 lost;
#endif
in vec2 texel;
out vec4 colour;

// The nearest contour's level, and the gap to the next.
vec2 nearestContour(float level) {
#ifdef UNEVEN
    return textureLod(contours, vec2(level, 0.5), 0.0).rg;
#else
    return vec2(contours.x + contours.y * round((level - contours.x) / contours.y), contours.y);
#endif
}

// perPixel is how much the level changes from one pixel to the next.
float contourCover(float level, vec2 contour, float perPixel) {
    float pixels = abs(level - contour.x) / perPixel;
    // Lines fade where they would crowd, and on a plateau that lies at a
    // contour's level, where rounding noise would decide their course.
    float gaps = perPixel * contourWidth / contour.y;
    float room = smoothstep(2.0, 5.0, 1.0 / gaps);
    float slope = smoothstep(2e-5, 2e-4, gaps);
    return clamp(0.5 * contourWidth + 0.5 - pixels, 0.0, 1.0) * room * slope;
}

#ifdef CUT
// A striped grey band along the rim where the surface is cut off, and on a map all that lies beyond it.
vec3 withCutMarked(vec3 lit, float sampledLevel, vec2 slope) {
    // It is the mesh that is cut, and on a steep rim that is not quite where the samples are.
    float level = mix(meshLevel, sampledLevel, flatness);
    float perPixel = max(length(vec2(dFdx(level), dFdy(level))), 1e-8);
    float over = level - limits.y / boxHeight, under = limits.x / boxHeight - level;
    float beyond = max(over, under);
    // On level ground just inside the box a band of fixed width would spread far, so it is bounded in height too.
    float band = (1.0 - flatness) * min(5.0 * contourWidth, 0.06 / perPixel);
    float inside = -beyond / perPixel - band;
    // A map's stripes are diagonal. A rim's run along the axis that is nearer to uphill, so that they cross it.
    vec2 across = flatness > 0.5 ? vec2(44.0, -44.0) : abs(slope.x) > abs(slope.y) ? vec2(0.0, 64.0) : vec2(64.0, 0.0);
    float count = dot(across, texel), countPerPixel = abs(dot(across, dFdx(texel))) + abs(dot(across, dFdy(texel)));
    float stripe = 0.7 * contourWidth + 0.5 - abs(fract(count) - 0.5) / max(countPerPixel, 1e-6);
    float edge = 0.6 * contourWidth + 0.5 - abs(inside);
    vec2 greys = over > under ? vec2(0.88, 0.6) : vec2(0.42, 0.66);
    float cover = clamp(0.5 - inside, 0.0, 1.0);
#ifdef TINTED
    cover *= 1.0 - flatness;
#endif
    lit = mix(lit, vec3(mix(greys.x, greys.y, clamp(stripe, 0.0, 1.0))), cover);
    return mix(lit, vec3(0.25), 0.8 * clamp(edge, 0.0, 1.0) * step(-0.07, beyond) * smoothstep(1e-6, 1e-5, perPixel));
}
#endif

// Diagonal stripes where the margin is negative, and a line along its border.
float hatchCover(float margin) {
    float outside = margin / max(fwidth(margin), 1e-20);
    float count = 26.0 * (texel.x + texel.y);
    float stripe = clamp(0.6 * contourWidth + 0.5 - abs(fract(count) - 0.5) / max(fwidth(count), 1e-6), 0.0, 1.0);
    return max(0.6 * stripe * clamp(0.5 - outside, 0.0, 1.0), clamp(0.8 * contourWidth + 0.5 - abs(outside), 0.0, 1.0));
}

void main() {
    vec4 here = textureLod(relief, texel, 0.0);
    float level = here.r;
#ifdef TINTED
    vec2 size = vec2(textureSize(relief, 0)), tints = vec2(textureSize(tint, 0));
    vec3 marks = textureLod(tint, ((texel * size - 0.5) / (size - 1.0) * (tints - 1.0) + 0.5) / tints, 0.0).rgb;
    level = marks.r;
#endif
    vec3 base = textureLod(colourMap, vec2(level * (255.0 / 256.0) + 0.5 / 256.0, 0.5), 0.0).rgb;
#ifdef TINTED
    base = mix(mix(base, lost.rgb, marks.b), vec3(1.0), 0.8 * marks.g);
#endif
    vec3 normal = normalize(vec3(-boxHeight * here.gb, 1.0));

    // Level ground shows the colour bar's own colour.
    float shade = 1.0 + 0.36 * (dot(normal, light) - light.z);
    float gloss = max(dot(normal, halfway), 0.0);
    gloss *= gloss;
    gloss *= gloss;
    gloss *= gloss;
    vec3 lit = mix(base * shade + 0.07 * gloss * gloss * (1.0 - base), base, flatness);

    // The colour map runs from dark to light, so low contours are light and high ones dark.
    vec2 contour = nearestContour(here.r);
    float perPixel = max(length(vec2(dFdx(here.r), dFdy(here.r))), 1e-8);
#ifdef TINTED
    bool dark = level < 0.47 && marks.b < 0.5;
#else
    bool dark = contour.x < 0.47;
#endif
    vec3 line = dark ? mix(lit, vec3(1.0), 0.22 + 0.14 * flatness) : (0.68 - 0.1 * flatness) * lit;
    lit = mix(lit, line, contourCover(here.r, contour, perPixel) * step(abs(contour.x - 0.5), 0.4995));
#ifdef HATCHED
    lit = mix(lit, vec3(level < 0.6 ? 1.0 : 0.1), 0.62 * hatchCover(here.a));
#endif
    lit = gl_FrontFacing ? lit : 0.6 * lit;
#ifdef CUT
    lit = withCutMarked(lit, here.r, here.gb);
#endif
    colour = vec4(lit, 1.0);
}
