#!/bin/sh
# Makes sure of the programs that `make test-outside` runs.
set -eu
scripts/get-node.sh
missing=
command -v grpcurl >/dev/null || missing="$missing grpcurl"
command -v jq >/dev/null || missing="$missing jq"
command -v docker-compose >/dev/null || docker compose version >/dev/null 2>&1 ||
    missing="$missing docker-compose"
# uv downloads a Python that is missing, but conda-forge is reachable from more places.
newest=$(grep -o 'Python :: 3\.[0-9]*' pyproject.toml | tail -n 1 | cut -d ' ' -f 3)
"python$newest" --version >/dev/null 2>&1 || scripts/conda-install.sh "python=$newest" || true
# shellcheck disable=SC2086
if [ -n "$missing" ] && ! scripts/conda-install.sh $missing; then
    echo "Install these, or a conda client that can, and try again:$missing" >&2
    exit 1
fi
