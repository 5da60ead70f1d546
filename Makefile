LINT = go tool -modfile=tools/go.mod golangci-lint

# The packages that need no OpenGL, whose tests are run again under the race detector.
WITHOUT_GL = $(shell go list -test -f '{{.ImportPath}} {{.Deps}}' ./... | sed -n '/go-gl\/gl\//d; s/\.test .*//p')
# The packages that have files for WebAssembly alone.
IN_BROWSER = $(sort $(dir $(shell find . -name "*_js.go" -o -name webgl.go)))
SYSTEMS = $(if $(filter Linux,$(shell uname)),linux windows,$(shell go env GOOS))

.PHONY: build player site run test lint setup test-setup pictures references bench dist

build: player
	go build -o errorscape .

player: setup
	@scripts/setup.sh libdeflate-tools
	@scripts/player.sh

site: player
	go run ./site build/site

run: build
	@if [ "$$(uname)" != Linux ] || [ -n "$$DISPLAY" ]; then \
		./errorscape; \
	else \
		echo "There is no display, so here is a picture in place of the window."; \
		mkdir -p build && ./errorscape render --panel cycle -o "$(CURDIR)/build/errorscape.png"; \
	fi

test: test-setup player
	go test -timeout 30m ./...
	go test -race $(WITHOUT_GL)

lint: setup
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "Run gofmt on: $$unformatted"; exit 1; }
	go vet ./...
	$(LINT) run
	GOOS=js GOARCH=wasm $$(go tool -modfile=tools/go.mod -n golangci-lint) run --tests=false $(IN_BROWSER)
	scripts/lint-python.sh

setup:
	@echo "The first build compiles the OpenGL and GLFW bindings and the player for web pages," \
		"in two or three minutes. Later ones take seconds."
	@scripts/setup.sh

test-setup: setup
	@scripts/setup.sh xvfb xdotool xclip x11-xkb-utils x11-utils openbox ffmpeg time bsdutils \
		texlive-latex-base lmodern poppler-utils chromium fonts-droid-fallback fonts-noto-core
	@scripts/setup-python.sh

pictures: build
	./errorscape render --panel cycle --lesson-step 1 -o docs/errorscape.png
	./errorscape render --follow --theme dark --steps 80 --seconds 6 --fps 15 --size 640x360 -o docs/ride.gif
	./errorscape render himmelblau --follow --path 2 --step 25 --size 1280x720 -o docs/close.png
	./errorscape render iris --size 1280x720 -o docs/iris.png
	./errorscape render --stop 3 -o docs/tour.png
	cd python/tests && sed -n '/^```python/,/^```/{/^```/d;p;}' ../../docs/python.md | sed 's|figure.pdf|../../docs/skips.png|' | \
		PYTHONPATH=.. PATH="$(CURDIR):$$PATH" ../../scripts/python.sh -
	cd docs/gallery && sed -n 's|^errorscape \(.*\)|../../errorscape \1 --size 1280x720|p' ../gallery.md | sh -e

references: setup
	go test ./internal/tests/endtoend -count 1 -run 'TestReferencePictures$$' -args renew

bench: build
	go run ./bench $(if $(AGAINST),-against $(AGAINST)) $(if $(ONLY),-only '$(ONLY)') $(PARTS)

dist: player
	@scripts/setup.sh $(if $(filter windows,$(SYSTEMS)),gcc-mingw-w64-x86-64-posix zip)
	@scripts/setup.sh python3-pip python3-setuptools python3-wheel
	scripts/dist.sh $(SYSTEMS)
