// Lines at round values. A ruling has them at the multiples of a major spacing of 1, 2 or 5, and between those at the
// multiples of 1, 0.5, 0.1, 0.05 and so on. Each pixel takes the finest set that has room there.

// The width of a line in pixels. Spacings on screen are measured in it, so that pictures of any size look alike.
uniform float lineWidth;

// The spacing on screen at which a set of lines starts to show. It is whole at ten times that.
const float leastSpacing = 12.0;

struct Line {
    // The value less the line's.
    float away;
    // The spacing of the coarsest set that has the line, and that of the finest set which was searched.
    float spacing, finest;
};

float offMultiple(float value, float spacing) { return value - spacing * roundEven(value / spacing); }

// The nearest line among the sets whose spacing is not below least, or else in the major one.
Line nearestLine(float value, float least, float major) {
    // Comparisons give the power of ten exactly, which exp and log would not.
    float decade = least > 1.0 ? 10.0 : least > 1e-1 ? 1.0 : least > 1e-2 ? 1e-1 : least > 1e-3 ? 1e-2
                 : least > 1e-4 ? 1e-3 : least > 1e-5 ? 1e-4 : 1e-5;
    bool halved = 0.5 * decade >= least;
    float fine = min(halved ? 0.5 * decade : decade, major);
    float middle = min(halved ? decade : 5.0 * decade, major);
    float coarse = min(10.0 * fine, major);

    float away = offMultiple(value, fine), line = value - away;
    bool inMiddle = abs(offMultiple(line, middle)) < 0.5 * fine;
    bool inCoarse = abs(offMultiple(line, coarse)) < 0.5 * fine;
    return Line(away, inCoarse ? coarse : inMiddle ? middle : fine, fine);
}

// From 0 for a set of lines that starts to show, to 1 for one that is ten times as far apart.
float prominence(float spacing, float least) {
    return clamp((1.0 - least / spacing) / 0.9, 0.0, 1.0) * min(0.55 + 0.045 * spacing / least, 1.0);
}

// How much of a pixel is covered by a line of so many widths, whose middle is so many pixels away.
float lineCover(float pixels, float widths) { return clamp(0.5 * widths * lineWidth + 0.5 - abs(pixels), 0.0, 1.0); }

// How much a value changes from one pixel to the next.
float perPixel(float value) { return max(length(vec2(dFdx(value), dFdy(value))), 1e-15); }

// How strongly a line of x or y covers a pixel. A line's width on level ground, seen face on, spans so much of the value.
float drapedCover(float value, float span, float major) {
    float change = perPixel(value);
    // At a grazing angle the lines may come three times as close as they would face on.
    float least = leastSpacing * max(span, change * lineWidth / 3.0);
    Line line = nearestLine(value, least, major);
    return lineCover(line.away / change, 0.9) * prominence(line.spacing, least);
}
