// Reads a list of vec4 that lies in the rows of a texture.
vec4 element(sampler2D array, int index) { return texelFetch(array, ivec2(index & 1023, index >> 10), 0); }
