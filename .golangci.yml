version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, gochecknoglobals, gocritic, misspell, nolintlint, revive, unconvert, unparam]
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
        - pattern: ^imgui\.(Text|TextWrapped|SetTooltip|SetItemTooltip)$
          msg: these are C's printf; draw text through the canvas
        - pattern: \.Skip(f|Now)?$
          msg: tests fail, and never skip
    misspell:
      locale: UK
      ignore-rules: [color, optimizer, optimizers, normalize, factorize, serialize]
    depguard:
      rules:
        nn:
          files: ["**/nn/*.go", "!$test"]
          list-mode: strict
          allow: [math, slices]
        camera:
          files: ["**/camera/*.go", "!$test"]
          list-mode: strict
          allow: [math, github.com/go-gl/mathgl]
        shaders:
          files: ["**/shaders/*.go", "**/assets/*.go"]
          list-mode: strict
          allow: [$gostd]
        render:
          files: ["**/render/*.go"]
          list-mode: strict
          allow: [$gostd, errorscape/camera, errorscape/shaders, github.com/go-gl/gl/, github.com/go-gl/mathgl]
        without-gl:
          files: ["**/internal/{scene,loaded,plot,teach,files,parallel}/**/*.go"]
          list-mode: lax
          deny:
            - { pkg: errorscape/render, desc: numbers and files must not need OpenGL }
            - { pkg: errorscape/internal/canvas, desc: numbers and files must not need ImGui }
            - { pkg: github.com/go-gl/gl, desc: numbers and files must not need OpenGL }
            - { pkg: github.com/AllenDang, desc: numbers and files must not need ImGui }
        drawing:
          files: ["**/internal/{figure,app}/**/*.go"]
          list-mode: lax
          deny:
            - { pkg: github.com/go-gl/gl/, desc: GL calls belong in render }
  exclusions:
    rules:
      # Closing a file that was only read loses nothing.
      - linters: [errcheck]
        source: defer (file|archive)\.Close\(\)

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
