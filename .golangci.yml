version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, gochecknoglobals, gocritic, lll, misspell, nolintlint, revive, unconvert,
    unparam]
  settings:
    errcheck:
      exclude-functions:
        # Messages have nowhere else to go, and buffered writers report at Flush.
        - fmt.Fprintf
        - fmt.Fprintln
    forbidigo:
      forbid:
        - pattern: ^any$
          msg: use a concrete type
        - pattern: \.Skip(f|Now)?$
          msg: tests fail, and never skip
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      locale: UK
      ignore-rules: [color, colors, colorful, optimizer, optimizers, normalize, factorize, serialize]
    depguard:
      rules:
        nn:
          files: ["**/nn/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, gonum.org/v1/gonum/mat]
        camera:
          files: ["**/camera/*.go", "!$test"]
          list-mode: strict
          allow: [math, github.com/go-gl/mathgl]
        shaders:
          files: ["**/shaders/*.go", "**/assets/*.go"]
          list-mode: strict
          allow: [$gostd]
        render:
          files: ["**/render/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - errorscape/camera
            - errorscape/render/internal/gl
            - errorscape/shaders
            - errorscape/internal/draw
            - errorscape/internal/picture
            - github.com/go-gl/gl/
            - github.com/go-gl/mathgl
        without-gl:
          files: ["**/internal/**/*.go", "!**/internal/{cli,player,platform,source/gpu}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: errorscape/render, desc: yield a picture.Picture and let the caller draw it }
            - { pkg: errorscape/internal/source/gpu, desc: take a source.Sampler }
            - { pkg: errorscape/internal/platform, desc: take an input.Platform }
            - { pkg: errorscape/internal/cli, desc: the command line is the top of the program }
        bindings:
          files: ["**/internal/**/*.go", "!**/internal/{platform,gl}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/go-gl/gl/, desc: GL calls belong in render }
            - { pkg: github.com/go-gl/glfw, desc: GLFW belongs in platform }
        kinds:
          files: ["**/internal/**/*.go", "!**/internal/{source,tests}/**", "!**/loaded/kinds.go", "!$test"]
          list-mode: lax
          deny:
            - { pkg: errorscape/internal/source/network, desc: ask for an ability }
            - { pkg: errorscape/internal/source/formula$, desc: ask for an ability }
            - { pkg: errorscape/internal/source/stored, desc: ask for an ability }
            - { pkg: errorscape/internal/source/perceptron, desc: ask for an ability }
        before-pictures:
          files: ["**/internal/{scene,loaded,files,source,plot}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: errorscape/internal/draw$, desc: numbers and files come before pictures }
            - { pkg: errorscape/internal/picture, desc: numbers and files come before pictures }
            - { pkg: errorscape/internal/figure, desc: numbers and files come before pictures }
        before-scenes:
          files: ["**/internal/{draw,picture}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: errorscape/internal/scene, desc: drawing knows nothing of scenes }
            - { pkg: errorscape/internal/loaded, desc: drawing knows nothing of scenes }
  exclusions:
    rules:
      # OpenGL's functions and constants keep their own names, and have its documentation.
      - linters: [revive]
        path: render/internal/gl/
      # Closing a file that was only read loses nothing.
      - linters: [errcheck]
        source: defer (file|archive)\.Close\(\)

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
