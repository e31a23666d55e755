#!/bin/sh
# Makes sure of Redis 7 or later. With --or-docker, Docker will do if none can be installed.
set -eu

has_redis() { scripts/find-redis.sh >/dev/null; }

has_redis && exit

if scripts/conda-install.sh redis-server || scripts/apt-install.sh redis-server; then
    :
elif command -v brew >/dev/null && scripts/agreed.sh 'Install redis with brew?'; then
    brew install redis
fi

has_redis && exit
if [ "${1:-}" = --or-docker ] && docker info >/dev/null 2>&1; then
    echo 'The tests will run Redis in Docker, which must have host networking on.' >&2
    exit
fi
echo 'Put redis-server or valkey-server, version 7 or later, on PATH and try again.' >&2
exit 1
