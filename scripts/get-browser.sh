#!/bin/sh
# Makes sure of a Chromium for the page's tests. The variable CHROMIUM can name one.
set -eu

has_chromium() {
    for name in "${CHROMIUM:-}" chromium-headless-shell chromium chromium-browser google-chrome; do
        command -v "$name" >/dev/null && return
    done
    return 1
}

has_chromium || scripts/apt-install.sh chromium-headless-shell fonts-dejavu-core || true
has_chromium && exit
echo 'Install Chromium or Chrome, name it in CHROMIUM if it is not on PATH, and try again.' >&2
exit 1
