// Package deflate chooses the compressor: the fastest on a desktop, and in a browser the one that is there already.
package deflate
