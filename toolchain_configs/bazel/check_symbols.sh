#!/bin/sh
# usage: check_symbols.sh ARCHIVE STAMP
# Fails if two of an archive's members define one symbol, since a linker would silently take the first.
set -eu

nm=NM_PATH # The repository rule fills this in. It may be relative to this file.
[ "${nm#/}" != "$nm" ] || nm=${0%/*}/$nm

# Each line is "ARCHIVE[MEMBER]: SYMBOL KIND ...". U is undefined, and V, W and u may be repeated.
symbols=$("$nm" -A -g -P "$1")
repeated=$(printf '%s\n' "$symbols" | awk '
  match($0, /\[[^[]*\]: /) {
    member = substr($0, RSTART + 1, RLENGTH - 4)
    split(substr($0, RSTART + RLENGTH), words, " ")
    if (words[2] !~ /^[A-TX-Z]$/) next
    if (words[1] in first) print "  " words[1] ": " first[words[1]] " and " member
    else first[words[1]] = member
  }')
if [ -n "$repeated" ]; then
  printf 'Duplicate symbols found in %s:\n%s\n' "$1" "$repeated" >&2
  exit 1
fi
: >"$2"
