#!/bin/sh
# Asks a question, if there is someone to answer it.
[ -t 0 ] || exit 0
printf '%s [Y/n] ' "$1"
read -r answer
case "$answer" in [nN]*) exit 1 ;; esac
