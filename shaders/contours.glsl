// Contours at round heights, with finer ones between them where the camera is near and they have room.

// The ruling's value at the origin's level, how much it rises for a level of 1, and its major spacing.
// On a log scale the first two are of the exponent. A major spacing of 0 means no contours.
uniform vec3 contours;
#ifdef LOG
// For each level from 0 to 1, that of the nearest contour that is always drawn, and the gap to the next.
uniform sampler2D contourTable;
// The value at an exponent of 0; half a decade if the scale has a knee; and 1 if each decade is ruled as 1 to 10.
uniform vec3 logScale;

// The ruling's value at a rise from the origin, and how fast it changes with the level.
vec2 ruledValue(float rise) {
    float warped = contours.x + contours.y * rise;
    bool hasKnee = logScale.y > 0.0;
    float exponent = hasKnee ? abs(warped) - logScale.y : warped;
    float value = exp2(log2(10.0) * (exponent - logScale.z * floor(exponent)));
    vec2 both = hasKnee && exponent < 0.0 ? vec2(2.0 * abs(warped), 2.0) : vec2(value, log(10.0) * value);
    return logScale.x * both * vec2(hasKnee && warped < 0.0 ? -1.0 : 1.0, contours.y);
}
#else
vec2 ruledValue(float rise) { return vec2(contours.x + contours.y * rise, contours.y); }
#endif

// The contours that are always drawn fade only where they would crowd. The gap is in line widths.
float roomFor(float gap) { return smoothstep(2.0, 6.0, gap); }

// The floor and the top of the box have no contour, nor has what lies beyond them.
float withinBox(float level) { return step(abs(level - 0.5), 0.5 - 1e-6); }

// How strongly a contour covers a pixel, where a line's width spans so much of the box.
float contourCover(Ground here, float footprint) {
    float change = perPixel(here.rise), perWidth = change * lineWidth;
    vec2 value = ruledValue(here.rise);
    float major = max(contours.z, 1.0);
    // The finest gap shrinks with the square of the distance, as heights do around a minimum, while float32 holds.
    float leastGap = max(1.5 * leastSpacing * perWidth, 4000.0 * footprint * footprint);
    float least = max(leastGap * value.y, 1e-5 * abs(value.x));
    Line line = nearestLine(value.x, least, major);
    float away = line.away / value.y;
    float strength = prominence(line.spacing, least);
#ifndef LOG
    strength = line.spacing < major ? strength : roomFor(major / (value.y * perWidth));
#endif
    float cover = lineCover(away / change, 1.1) * strength * withinBox(here.level - away);
    float gap = line.finest / value.y;
#ifdef LOG
    vec2 listed = textureLod(contourTable, vec2(here.level, 0.5), 0.0).rg;
    float listedCover = lineCover((here.rise - (listed.x - origin.z)) / change, 1.1);
    cover = max(cover, listedCover * roomFor(listed.y / perWidth) * withinBox(listed.x));
#endif
    // On a plateau that lies at a contour's level, rounding noise would decide its course.
    return cover * smoothstep(2e-5, 2e-4, perWidth / gap) * min(contours.z, 1.0);
}
