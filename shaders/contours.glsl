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

struct Contour {
    // The nearest contour's level, and how strongly it covers the pixel.
    float level, cover;
    // How much lighter the pixel is, from −1 to 1, so that each band between contours stands out from the one below.
    float band;
};

// The strength of the contours that are always drawn, which fade only where they would crowd.
// Their gap and the least one of the finer contours are in line widths.
float majorStrength(float gap, float least) {
    return smoothstep(2.0, 6.0, gap) * (0.55 + 0.45 * prominence(gap, least));
}

// The floor and the top of the box have no contour, nor has what lies beyond them. The gap is the finest contours'.
float withinBox(float level, float gap) { return step(min(0.25 * gap, 5e-4), min(level, 1.0 - level)); }

// A step up at each contour of a set, which fades over the band. It shows while the set is among the two finest.
float bandTone(float value, float spacing, float least) {
    float room = spacing / least;
    return (0.5 - fract(value / spacing)) * clamp(min(0.7 * (room - 1.0), 0.17 * (10.0 - room)), 0.0, 1.0);
}

// The footprint is how much of the box a line's width spans.
Contour nearestContour(Ground here, float footprint) {
    const float widths = 1.2;
    float change = perPixel(here.rise), perWidth = change * lineWidth;
    vec2 value = ruledValue(here.rise);
    float major = max(contours.z, 1.0);

    // The finest gap shrinks with the square of the distance, as heights do around a minimum, while float32 holds.
    float roomy = 1.7 * leastSpacing * perWidth * value.y;
    float least = max(max(roomy, 4000.0 * footprint * footprint * value.y), 1e-5 * abs(value.x) + 5e-6);
    vec3 spacings = spacingsFrom(least, major);
    Line line = nearestLine(value.x, spacings);
    float away = line.away / value.y, strength = prominence(line.spacing, least);
#ifdef LOG
    vec2 listed = textureLod(contourTable, vec2(here.level, 0.5), 0.0).rg;
    float listedAway = here.rise - (listed.x - origin.z);
    bool isListed = abs(listedAway) < abs(away) + change;
    away = isListed ? listedAway : away;
    strength = isListed ? majorStrength(listed.y / perWidth, least / (value.y * perWidth)) : strength;
#else
    float perValue = 1.0 / (value.y * perWidth);
    strength = line.spacing < major ? strength : majorStrength(major * perValue, least * perValue);
#endif
    float gap = spacings[0] / value.y;
    // On a plateau that lies at a contour's level, rounding noise would decide its course.
    float shown = smoothstep(2e-5, 2e-4, perWidth / gap) * min(contours.z, 1.0);
    float level = here.level - away;
    float cover = lineCover(away / change, widths) * strength * withinBox(level, gap);

    float band = bandTone(value.x, spacings[0], least);
    band += spacings[0] < major ? bandTone(value.x, spacings[1], least) : 0.0;
    return Contour(level, shown * cover, shown * band * roomy / least);
}
