#!/bin/sh
# Installs Debian's packages, asking first at a terminal. Fails if there is no apt.
set -eu
command -v apt-get >/dev/null && scripts/agreed.sh "Install $* with apt?" || exit 1
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
