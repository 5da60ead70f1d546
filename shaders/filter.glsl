// Reads a float texture between its texels.
#ifdef INTERPOLATES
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
