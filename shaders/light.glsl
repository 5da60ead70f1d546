// The light and the air, which all that stands in the box shares.

// The direction towards the light.
uniform vec3 light;
// The haze's colour, premultiplied by its opacity at an endless depth, and the depth at which it starts.
uniform vec4 haze;
uniform float hazeStart;

// An opaque sRGB colour as it is seen at a depth.
vec3 hazed(vec3 colour, float depth) {
    float within = max(depth - hazeStart, 0.0);
    return colour + within * within / (within * within + 3.0) * (haze.rgb - haze.a * colour);
}
