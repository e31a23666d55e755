#!/bin/sh
# Installs programs from conda-forge into .tools/conda. Fails if there is no conda client.
set -eu
verb=$([ -d .tools/conda/conda-meta ] && echo install || echo create)
for client in micromamba mamba conda; do
    if command -v "$client" >/dev/null; then
        echo "Installing $* from conda-forge into .tools/conda." >&2
        exec "$client" "$verb" -q -y -p "$PWD/.tools/conda" --override-channels -c conda-forge "$@" >&2
    fi
done
exit 1
