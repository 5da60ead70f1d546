# shellcheck shell=bash
# Private Python environments, for the tools that the system has no package of. Other scripts source this one.

# They lie outside the tree, so that gofmt and go test do not search them, and all clones share them.
environments=${XDG_CACHE_HOME:-$HOME/.cache}/errorscape

# create_environment NAME CONDA_PACKAGES PIP_PACKAGES makes $environments/NAME: from conda-forge if micromamba is
# installed, or else with pip. If both fail, it leaves nothing there.
create_environment() {
    local folder=$environments/$1 conda_packages pip_packages
    read -ra conda_packages <<<"$2"
    read -ra pip_packages <<<"$3"
    mkdir -p "$environments"

    if command -v micromamba >/dev/null; then
        echo "Installing $2 from conda-forge into $folder"
        rm -rf "$folder"
        if micromamba create -q -y -p "$folder" --override-channels -c conda-forge "${conda_packages[@]}"; then
            return 0
        fi
    fi

    echo "Installing $3 with pip into $folder"
    rm -rf "$folder"
    if ! python3 -c 'import ensurepip' 2>/dev/null; then
        "$(dirname "${BASH_SOURCE[0]}")/setup.sh" python3-venv
    fi
    if python3 -m venv "$folder" && "$folder/bin/python3" -m pip install -q "${pip_packages[@]}"; then
        return 0
    fi
    rm -rf "$folder"
    return 1
}

# first_python CODE prints the first python3 that runs some code: that of the tests, or else one on PATH.
first_python() {
    local folder folders
    IFS=: read -ra folders <<<"$environments/torch/bin:$PATH"
    for folder in "${folders[@]}"; do
        if "$folder/python3" -c "$1" 2>/dev/null; then
            echo "$folder/python3"
            return 0
        fi
    done
    return 1
}
