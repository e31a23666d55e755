#!/bin/sh
# Prints the path of a Redis or Valkey server of version 7 or later. Fails if there is none.
for server in redis-server valkey-server "$(dirname "$0")/../.tools/conda/bin/redis-server"; do
    if "$server" --version 2>/dev/null | grep -Eq ' v=([7-9]|[1-9][0-9])\.'; then
        command -v "$server"
        exit
    fi
done
exit 1
