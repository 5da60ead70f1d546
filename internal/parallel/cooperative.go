//go:build !js

package parallel

import "context"

// Cooperative returns the context for long work beside the frames. Where that has threads of its own, it is ctx.
func Cooperative(ctx context.Context) context.Context { return ctx }
