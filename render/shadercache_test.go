package render

import (
	"context"
	"errors"
	"testing"

	"errorscape/shaders"
)

func TestEachChoiceOfFeaturesIsWarmedOnce(t *testing.T) {
	seen := map[shaders.Features]bool{}
	for _, features := range windowFeatures() {
		seen[features] = true
	}
	if len(seen) != 16 || len(windowFeatures()) != 16 {
		t.Errorf("%d choices of four features, of which %d differ", len(windowFeatures()), len(seen))
	}
}

func TestWarmingDrawsEveryVariantUnlessItIsCancelled(t *testing.T) {
	newTestRenderer(t)
	if err := WarmShaderCache(t.Context()); err != nil {
		t.Error(err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := WarmShaderCache(cancelled); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, it ends with %v", err)
	}
}
