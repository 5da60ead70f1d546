// Package deflate chooses the compressor: the fastest on a desktop, and in a browser the one that is there already.
// Writer writes DEFLATE with no header.
package deflate
