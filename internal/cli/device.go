package cli

import (
	"errorscape/internal/export"
	"errorscape/internal/parallel"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/source"
	"errorscape/internal/source/cache"
	"errorscape/internal/source/gpu"
	"errorscape/render"
)

// openDevice draws an export in the OpenGL context that is current.
func openDevice(backend source.Backend) (export.Device, error) {
	renderer, err := render.NewRenderer()
	if err != nil {
		return export.Device{}, err
	}
	renderer.Background = func(work func()) { parallel.Go(work) }
	sampler := gpu.NewSampler(backend)
	release := func() {
		sampler.Release()
		renderer.Release()
	}
	return export.Device{Sampler: cache.Wrap(sampler), Rasterise: renderer.Bands, Release: release}, nil
}

// openOffscreenDevice is [openDevice] in a context of its own, which needs no display.
func openOffscreenDevice(backend source.Backend, exitsAfter bool) (export.Device, error) {
	offscreen.ReserveMemory()
	closeContext, err := offscreen.Open()
	if err != nil {
		return export.Device{}, err
	}
	device, err := openDevice(backend)
	if err != nil {
		closeContext()
		return export.Device{}, err
	}
	release := device.Release
	device.Release = func() {
		if exitsAfter {
			return // since the system frees it all more quickly than the driver does
		}
		release()
		closeContext()
	}
	return device, nil
}
