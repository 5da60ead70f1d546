# shellcheck shell=bash
# copy_licences FOLDER PACKAGE... gathers the licence files of each module that packages link in, those of its C code
# and its fonts among them.
copy_licences() {
    install -d "$1/go"
    # Not every package of Go has its licence, which golang.org/x shares.
    install -m 644 "$(go list -m -f '{{.Dir}}' golang.org/x/text)/LICENSE" "$1/go"
    modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' "${@:2}")
    sort -u <<<"$modules" | while read -r module folder; do
        files=$(cd "$folder" && find . -type d \( -name examples -o -name testdata -o -name cmd \) -prune -o \
            -type f \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'ofl*' \) \
            ! -name '*.go' -print)
        [ -n "$files" ] || { echo "$module has no licence file" >&2; exit 1; }
        while read -r file; do
            install -d "$1/$module/$(dirname "$file")"
            install -m 644 "$folder/$file" "$1/$module/$file"
        done <<<"$files"
    done
}
