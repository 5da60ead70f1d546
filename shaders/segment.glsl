// What both of a line's fragment shaders know of their pixel.
uniform float radius;
uniform float shadowReach;
uniform vec4 core;
// Depth is layer.x + layer.y * rank; see drawRibbons in package render.
uniform vec2 layer;

// The pixels along the segment from its start, and to the left of it.
noperspective in vec2 place;
// Its length in pixels, its radius at either end, and the rank of a pixel on its centre line.
flat in vec4 shape;
out vec4 colour;

struct Nearest {
    // How far along the segment its nearest point is, and the pixel's offset and distance from that.
    float share;
    vec2 offset;
    float away;
    // The line's radius there, and how far anything of it is drawn.
    float radius, reach;
};

// Discards a pixel that is out of the segment's reach, and gives any other its rank.
Nearest nearest() {
    float along = clamp(place.x, 0.0, shape.x), share = along / shape.x;
    vec2 offset = vec2(place.x - along, place.y);
    float away = length(offset), grown = mix(shape.y, shape.z, share);
    float reach = grown + 0.5 + shadowReach * (grown - radius);
    if (away >= reach) discard;
    gl_FragDepth = layer.x + layer.y * (floor(255.0 * away / reach) + shape.w);
    return Nearest(share, offset, away, grown, reach);
}
