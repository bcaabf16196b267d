#!/bin/sh
# plumb, packed with the Deno that runs it. The first run unpacks the archive that follows this script.
set -eu

fail() {
  echo "error: $1" >&2
  exit 2
}

# Whoever can write to the folder decides what runs, so it must be this user's alone.
is_private() {
  (umask 077 && mkdir -p "$1") 2>/dev/null && [ ! -L "$1" ] && [ -O "$1" ] && chmod 700 "$1" 2>/dev/null
}

# Unpacks beside the final place, then links it in. Of two first runs, one makes the link and the other gives way.
unpack() {
  fresh=$(mktemp -d "$store/files-XXXXXX")
  trap 'rm -rf "$fresh"' EXIT
  trap 'exit 1' HUP INT TERM
  tail -n +@ARCHIVE_LINE@ "$0" | tar -xzof - -C "$fresh" ||
    fail "Cannot unpack plumb into $store; make room there, or fetch $0 again if it is damaged"
  if [ -e "$home" ] || [ -L "$home" ]; then is_unpacked || rm -rf "$home"; fi
  trap - EXIT
  ln -sn "${fresh##*/}" "$home" 2>/dev/null || rm -rf "$fresh"
}

is_unpacked() {
  [ -x "$home/deno" ] && [ -f "$home/app/main.js" ]
}

store=${XDG_CACHE_HOME:-${HOME:-}/.cache}/plumb
if [ "${store#/}" = "$store" ] || ! is_private "$store"; then
  store=${TMPDIR:-/tmp}/plumb-$(id -u)
  is_private "$store" || fail "Found no private folder to unpack plumb into; set XDG_CACHE_HOME to one of yours"
fi

home=$store/@DIGEST@
is_unpacked || unpack
home=$(CDPATH='' cd -P "$home" && pwd)

# The launcher revokes "/" and keeps its own folder. Deno's flags cannot name a path that holds a comma.
case $home in
  *,*) allow_read=--allow-read ;;
  *) allow_read=--allow-read=/,$home/app ;;
esac

export DENO_DIR="$home/cache" DENO_NO_PACKAGE_JSON=1 DENO_NO_UPDATE_CHECK=1
exec "$home/deno" run --quiet @FLAGS@ "$allow_read" "$home/app/main.js" "$@"
