package canvas

// Dear ImGui is C++. With its runtime linked in, the program needs only the system's own libraries.

// #cgo linux LDFLAGS: -static-libstdc++ -static-libgcc
// #cgo windows LDFLAGS: -static
import "C"
