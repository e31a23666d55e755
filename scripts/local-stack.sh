#!/bin/sh
# Starts or stops the parts as separate local processes. Data, logs and the secret stay in .run.
set -eu
run=${RUN_DIR:-$PWD/.run}
port=${PORT:-7470}
matchmaker=127.0.0.1:$port engine=127.0.0.1:$((port + 1)) redis_port=$((port + 9))
gateway=127.0.0.1:$((port + 10))

# The start time tells a process from a later one that has been given its id.
identity() { ps -o lstart= -o stat= -p "$1" 2>/dev/null | grep -v Z | awk '{NF--; print}'; }

is_running() {
    [ -f "$run/$1.pid" ] && read -r pid since <"$run/$1.pid" && [ -n "$since" ] &&
        [ "$(identity "$pid")" = "$since" ]
}

start() {
    name=$1 ready=$2
    shift 2
    is_running "$name" && return
    nohup "$@" >"$run/$name.log" 2>&1 </dev/null &
    echo "$! $(identity $!)" >"$run/$name.pid"
    until grep -qs "$ready" "$run/$name.log"; do
        if ! is_running "$name"; then
            echo "The $name did not start: $(tail -n 2 "$run/$name.log")" >&2
            echo "For other ports: make up PORT=7600" >&2
            down
            exit 1
        fi
        sleep 0.1
    done
}

up() {
    umask 077
    mkdir -p "$run"
    if is_running redis && [ "$(cat "$run/port")" != "$port" ]; then
        echo "It is running with PORT=$(cat "$run/port"); make down first." >&2
        exit 1
    fi
    echo "$port" >"$run/port"
    [ -s "$run/secret" ] || od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$run/secret"
    export GINRUMMY_SECRET_FILE="$run/secret" GINRUMMY_STORE="redis://127.0.0.1:$redis_port"
    redis=$(scripts/find-redis.sh)
    start redis 'Ready to accept' "$redis" --bind 127.0.0.1 --port "$redis_port" --dir "$run" \
        --appendonly yes --appendfsync always --save ''
    start engine 'is ready' .venv/bin/ginrummy serve engine --listen "$engine"
    start matchmaker 'is ready' .venv/bin/ginrummy serve matchmaker --listen "$matchmaker" --engine "$engine"
    start bots 'is ready' .venv/bin/ginrummy serve bots --server "$matchmaker"
    start gateway 'is ready' .venv/bin/ginrummy serve gateway --listen "$gateway" --server "$matchmaker"
    echo "Running. Open http://$gateway, or play with: .venv/bin/ginrummy play --server $matchmaker"
    echo "Administer it with: .venv/bin/ginrummy admin ... --store $GINRUMMY_STORE"
    echo "Logs are in $run; make down stops it."
}

down() {
    for name in gateway bots matchmaker engine redis; do
        if is_running "$name"; then
            kill "$pid"
            while is_running "$name"; do sleep 0.1; done
            echo "Stopped $name."
        fi
        rm -f "$run/$name.pid"
    done
}

"$1"
