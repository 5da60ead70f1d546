// Stripes that mark a part of the surface. A place is x and y in the box.

// How much of a pixel is covered by stripes of so many widths, which lie half way between whole counts.
float stripeCover(float count, float countPerPixel, float widths) {
    return lineCover((fract(count) - 0.5) / max(countPerPixel, 1e-9), widths);
}

#ifdef CUT
// The levels below and above which the surface is cut off.
uniform vec2 cutLevels;

// A striped grey band along the rim where the surface is cut off, and on a map all that lies beyond it.
vec3 withCutMarked(vec3 lit, Ground here, vec2 place) {
    // It is the mesh that is cut, and on a steep rim that is not quite where the samples are.
    float level = mix(meshLevel, here.level, flatness);
    float change = max(perPixel(level), 1e-8);
    float over = level - cutLevels.y, under = cutLevels.x - level;
    float beyond = max(over, under);
    // On level ground just inside the box a band of fixed width would spread far, so it is bounded in height too.
    float band = (1.0 - flatness) * min(5.0 * lineWidth, 0.06 / change);
    float inside = -beyond / change - band;
    // A map's stripes are diagonal. A rim's run along the axis that is nearer to uphill, so that they cross it.
    vec2 uphill = abs(here.slope);
    vec2 across = flatness > 0.5 ? vec2(22.0, -22.0) : uphill.x > uphill.y ? vec2(0.0, 32.0) : vec2(32.0, 0.0);
    float countPerPixel = abs(dot(across, dFdx(place))) + abs(dot(across, dFdy(place)));
    float stripe = stripeCover(dot(across, place), countPerPixel, 1.4);
#ifdef INKED
    vec2 greys = over > under ? vec2(1.0, 0.0) : vec2(0.3, 1.0);
#else
    vec2 greys = over > under ? vec2(0.88, 0.6) : vec2(0.42, 0.66);
#endif
    float cover = clamp(0.5 - inside, 0.0, 1.0);
#ifdef TINTED
    cover *= 1.0 - flatness;
#endif
    lit = mix(lit, vec3(mix(greys.x, greys.y, stripe)), cover);
    float edge = lineCover(inside, 1.2) * step(-0.07, beyond) * smoothstep(1e-6, 1e-5, change);
    return mix(lit, vec3(0.25), 0.8 * edge);
}
#endif

// Diagonal stripes where the margin is negative, and a line along its border.
float hatchCover(float margin, vec2 place) {
    float outside = margin / max(fwidth(margin), 1e-20);
    float count = 13.0 * (place.x + place.y);
    float stripe = stripeCover(count, fwidth(count), 1.2);
    return max(0.6 * stripe * clamp(0.5 - outside, 0.0, 1.0), lineCover(outside, 1.6));
}
