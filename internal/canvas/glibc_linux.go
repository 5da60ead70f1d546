package canvas

// Importing C has glibc_linux.c compiled.

import "C"
