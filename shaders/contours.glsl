// Contours at round heights, with finer ones between them at the levels that fill a close view.

// The ruling's value at the origin's level, how much it rises for a level of 1, and its major spacing.
// On a log scale the first two are of the exponent. A major spacing of 0 means no contours.
uniform vec3 contours;
// The knots of a plot.ContourGaps, whose levels are less the origin's.
uniform vec4 knotRises[2], knotGaps[2];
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

#ifdef CHOSEN
// The levels of the only contours, less the origin's. There is room for scene.MaxLevels.
uniform vec4 chosenRises[16];
uniform int chosenFours;

Contour nearestContour(Ground here) {
    vec4 nearest = vec4(1e30);
    for (int i = 0; i < chosenFours; i++) {
        vec4 aways = here.rise - chosenRises[i];
        nearest = mix(nearest, aways, lessThan(abs(aways), abs(nearest)));
    }
    vec2 pair = mix(nearest.xy, nearest.zw, lessThan(abs(nearest.zw), abs(nearest.xy)));
    float away = abs(pair.x) < abs(pair.y) ? pair.x : pair.y, change = perPixel(here.rise);
    // On a plateau that lies at a contour's level, rounding noise would decide its course.
    float shown = smoothstep(1e-7, 1e-6, change * lineWidth / max(abs(here.rise), 1e-6));
    return Contour(here.level - away, shown * lineCover(away / change, 1.5), 0.0);
}
#else
// The gap, in levels, at which a set of contours starts to show. It is the same all along a contour.
float leastGap(float rise) {
    const float growth = 0.2;
    vec4 gaps = min(knotGaps[0] + growth * abs(rise - knotRises[0]), knotGaps[1] + growth * abs(rise - knotRises[1]));
    return min(min(gaps.x, gaps.y), min(gaps.z, gaps.w));
}

// The floor and the top of the box have no contour, nor has what lies beyond them. The gap is the finest contours'.
float withinBox(float level, float gap) { return step(min(0.25 * gap, 5e-4), min(level, 1.0 - level)); }

// How far a finer set of contours has come in, from 0 to 1. In relief that is quick, so that few are ever half there.
float presence(float spacing, float least) {
    return clamp((spacing / least - 1.0) * (5.0 - 4.0 * flatness), 0.0, 1.0);
}

// On a map finer contours stay faint, or level ground would look steep, until few major ones are left in view.
// Then the coarsest of them take their place. The gap between major ones is in levels.
float finerEmphasis(float majorGap) {
    float meanGap = dot(knotGaps[0] + knotGaps[1], vec4(0.125));
    return clamp(0.05 * majorGap / meanGap - 0.4, 0.1, 1.0);
}

// A step up at each contour of a set, which fades over the band.
float bandTone(float value, float spacing) { return 0.5 - fract(value / spacing); }

Contour nearestContour(Ground here) {
    float change = perPixel(here.rise), perWidth = change * lineWidth;
    vec2 value = ruledValue(here.rise);
    float major = max(contours.z, 1.0);

    // The second bound is as fine as float32 holds.
    float least = max(leastGap(here.rise) * value.y, 1e-5 * abs(value.x) + 5e-6);
    vec3 spacings = spacingsFrom(least, major);
    Line line = nearestLine(value.x, spacings);
    float away = line.away / value.y, spacing = line.spacing;
#ifdef LOG
    vec2 listed = textureLod(contourTable, vec2(here.level, 0.5), 0.0).rg;
    float listedAway = here.rise - (listed.x - origin.z);
    bool isMajor = abs(listedAway) < abs(away) + change;
    away = isMajor ? listedAway : away;
    spacing = isMajor ? listed.y * value.y : spacing;
    float majorGap = listed.y;
#else
    bool isMajor = spacing >= major;
    float majorGap = major / value.y;
#endif
    // The major contours are evenly spaced and so tell the slope. All are as bold as those on the lowest ground.
    float weight = prominence(spacing, isMajor ? knotGaps[0].x * value.y : least);
    // Only a map's grow bolder from near. In relief all are thin and nearly alike, so that the paths stand out.
    float bold = weight * flatness;
    float finer = presence(spacing, least) * (0.38 + 0.4 * bold * finerEmphasis(majorGap));
    float strength = isMajor ? 0.6 + 0.4 * bold : finer;
    float widths = isMajor ? 1.15 + 0.25 * weight + 0.55 * bold : 1.42 + 0.25 * weight - 0.12 * flatness;
#ifdef INKED
    strength = isMajor ? 1.0 : presence(spacing, least);
    widths = isMajor ? 1.3 : 0.55;
#endif
    // Contours fade only where they would run together.
    float widthsPerValue = 1.0 / (value.y * perWidth);
    strength *= smoothstep(2.0, 6.0, spacing * widthsPerValue);

    float gap = spacings[0] / value.y;
    // On a plateau that lies at a contour's level, rounding noise would decide its course.
    float shown = smoothstep(2e-5, 2e-4, perWidth / gap) * min(contours.z, 1.0);
    float level = here.level - away;
    float cover = lineCover(away / change, widths) * strength * withinBox(level, gap);

    // The bands pass from one set to the next as that comes in. They fade where they are narrow, since their steps are
    // not smoothed, and where they are wide, since level ground keeps its colour.
    float finest = presence(spacings[0], least);
    float band = finest * bandTone(value.x, spacings[0]);
    band += spacings[0] < major ? (1.0 - finest) * bandTone(value.x, spacings[1]) : 0.0;
    float room = min(2.5 * least, major) * widthsPerValue;
    band *= clamp(min(0.06 * room - 0.3, 50.0 / room), 0.0, 1.0);
    return Contour(level, shown * cover, shown * band);
}
#endif
