#!/bin/sh
# Makes sure of Node, which builds the page and runs the example client.
set -eu
command -v npm >/dev/null || scripts/conda-install.sh nodejs || {
    echo 'Install Node 20.19 or later, and try again.' >&2
    exit 1
}
