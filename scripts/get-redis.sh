#!/bin/sh
# Makes sure of Redis 7 or later. With --or-docker, Docker will do if none can be installed.
set -eu

has_redis() { scripts/find-redis.sh >/dev/null; }

agreed() {
    [ -t 0 ] || return 0
    printf 'Redis is needed. Install it with %s? [Y/n] ' "$1"
    read -r answer
    case "$answer" in [nN]*) return 1 ;; esac
}

has_redis && exit

if scripts/conda-install.sh redis-server; then
    :
elif command -v apt-get >/dev/null && agreed apt; then
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq redis-server
elif command -v brew >/dev/null && agreed brew; then
    brew install redis
fi

has_redis && exit
if [ "${1:-}" = --or-docker ] && docker info >/dev/null 2>&1; then
    echo 'The tests will run Redis in Docker, which must have host networking on.' >&2
    exit
fi
echo 'Put redis-server or valkey-server, version 7 or later, on PATH and try again.' >&2
exit 1
