// Package browser is the platform beneath the application in a web page: a canvas with WebGL 2, the page's events,
// its address and its downloads. It builds only for WebAssembly, and finds its elements in webpage/page.html.
package browser
