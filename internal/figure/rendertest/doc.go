// Package rendertest holds the tests of figures that need their pixels. They draw through an offscreen OpenGL context,
// and fail if there is none. The tests of package figure read pictures as data, and need no context.
package rendertest
