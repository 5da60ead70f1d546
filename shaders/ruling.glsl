// Lines at round values. A ruling has them at the multiples of a major spacing of 1, 2 or 5, and between those at the
// multiples of 1, 0.5, 0.1, 0.05 and so on. Each pixel shows the three finest sets that have room there. Coarser ones
// look like the third, so nothing changes as one set takes over from another.

// The width of a line in pixels. Spacings on screen are measured in it, so that pictures of any size look alike.
uniform float lineWidth;

// The spacing on screen at which a set of lines starts to show. It is whole at ten times that.
const float leastSpacing = 18.0;

// The spacings of the three finest sets that are not below least. None is wider than the major one.
vec3 spacingsFrom(float least, float major) {
    // Comparisons give the power of ten exactly, which exp and log would not.
    float decade = least > 1e-2 ? 10.0 : 1e-2;
    decade *= least > 1e-2 * decade ? 1.0 : 1e-2;
    decade *= least > 1e-1 * decade ? 1.0 : 1e-1;
    float share = 0.5 * decade >= least ? 0.5 : 1.0;
    return min(decade * vec3(share, 8.0 * share - 3.0, 10.0 * share), major); // ½, 1 and 5, or 1, 5 and 10
}

struct Line {
    // The value less the line's, and the spacing of the coarsest set that has the line.
    float away, spacing;
};

Line nearestLine(float value, vec3 spacings) {
    vec3 aways = value - spacings * roundEven(value / spacings);
    bvec3 inSet = lessThan(abs(aways), vec3(0.5 * spacings[0]));
    return Line(aways[0], inSet[2] ? spacings[2] : inSet[1] ? spacings[1] : spacings[0]);
}

// From 0 for a set of lines that starts to show, to 1 for one that is ten times as far apart.
float prominence(float spacing, float least) {
    return clamp((spacing - least) / (0.6 * spacing + 3.0 * least), 0.0, 1.0);
}

// How much of a pixel is covered by a line of so many widths, whose middle is so many pixels away.
float lineCover(float pixels, float widths) { return clamp(0.5 * widths * lineWidth + 0.5 - abs(pixels), 0.0, 1.0); }

// How much a value changes from one pixel to the next.
float perPixel(float value) { return max(length(vec2(dFdx(value), dFdy(value))), 1e-15); }

// How strongly a line of x or of y covers a pixel. The ruling is its value at the origin, its change for a unit of
// the box, and its major spacing. The footprint is how much of the box a line's width spans, seen face on.
float drapedCover(vec3 ruling, float fromOrigin, float footprint) {
    float change = ruling.y * perPixel(fromOrigin);
    // Lines may come closer from afar, where the whole box has room for few, and at a grazing angle.
    float faceOn = min(1.5 * leastSpacing * footprint, 0.028 + 0.13 * leastSpacing * footprint);
    float grazing = clamp(1.8 - 550.0 * footprint, 0.7, 1.25);
    float least = max(faceOn * ruling.y, grazing * leastSpacing * lineWidth * change);
    Line line = nearestLine(ruling.x + ruling.y * fromOrigin, spacingsFrom(least, ruling.z));
    return lineCover(line.away / change, 1.0) * 0.83 * prominence(line.spacing, least);
}
