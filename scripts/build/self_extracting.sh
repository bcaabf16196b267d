#!/bin/sh
# plumb, packed with the Deno that runs it. The first run unpacks the archive that follows this script.
#
# Each unpacking has a folder of its own, which counts only once it holds the file "verified" and is never changed
# after that. So runs need no lock, and one that is killed leaves nothing that another would start.
set -u

checksum=@CHECKSUM@

fail() {
  echo "error: $1" >&2
  exit 2
}

is_mine() {
  # shellcheck disable=SC3067 # dash, bash, ksh and BusyBox all have -O.
  [ -d "$1" ] && [ ! -L "$1" ] && [ -O "$1" ]
}

# Whoever can write to the folder decides what runs, so it must be this user's alone. It may be read-only.
make_private() {
  [ -d "$1" ] || (umask 077 && mkdir -p "$1") || return 1
  is_mine "$1" && { [ ! -w "$1" ] || chmod 700 "$1"; }
} 2>/dev/null

# Hashing 100 MB at every start would take longer than most commands. A file that is gone, cut short or written since
# it was verified changes this sum of sizes as well.
is_intact() {
  is_mine "$1" && [ -x "$1/deno" ] || return 1
  case $(cd "$1" && find app deno -type f ! -newer "$2" -exec wc -c {} +) in
    *[!0-9]@BYTES@" "*) ;;
    *) return 1 ;;
  esac
} 2>/dev/null

# Sets $home to a sound copy in $store.
find_copy() {
  for home in "$store/$checksum"-*; do
    [ -f "$home/verified" ] && is_intact "$home" verified && return
  done
  return 1
}

# A copy that is not yet verified may be another run's, unless it is an hour old.
remove_broken_copies() {
  for copy in "$store/$checksum"-*; do
    if [ -f "$copy/verified" ]; then
      is_intact "$copy" verified || rm -rf "$copy"
    elif [ -n "$(find "$copy" -prune -mmin +60)" ]; then
      rm -rf "$copy"
    fi
  done
} 2>/dev/null

archive() {
  tail -n +@ARCHIVE_LINE@ "$0"
}

check_archive() {
  if command -v sha256sum >/dev/null; then
    actual=$(archive | sha256sum)
  elif command -v shasum >/dev/null; then
    actual=$(archive | shasum -a 256)
  else
    fail "Cannot verify plumb before unpacking it; install sha256sum or shasum"
  fi
  [ "${actual%% *}" = "$checksum" ] || fail "$0 is damaged: its checksum does not match; fetch or build it again"
}

# Sets $home to a new copy in $store, or to that of a run that finished first.
unpack() {
  check_archive
  remove_broken_copies
  fresh=$(mktemp -d "$store/$checksum-XXXXXX") || fail "Cannot unpack plumb into $store; make room there"
  trap 'rm -rf "$fresh"' EXIT
  trap 'exit 1' HUP INT TERM
  { archive | tar -xmzof - -C "$fresh" && touch "$fresh/unpacked"; } ||
    fail "Cannot unpack plumb into $store; it needs tar, gzip and room there"
  is_intact "$fresh" unpacked || fail "Cannot run a program in $store; set XDG_CACHE_HOME to a folder that allows it"
  # Taking turns only saves the room of a second copy, so a turn that never ends is not waited for.
  mkdir "$store/turn" 2>/dev/null || sleep 1
  if find_copy; then
    rm -rf "$fresh"
  else
    mv "$fresh/unpacked" "$fresh/verified" || exit 2
    home=$fresh
  fi
  trap - EXIT HUP INT TERM
  rmdir "$store/turn" 2>/dev/null || true
}

# Sets $home to a copy in the folder $1, unless that folder will not do.
use_store() {
  store=$1
  [ "${store#/}" != "$store" ] && make_private "$store" || return 1
  find_copy || { [ -w "$store" ] && unpack; }
}

cache=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
use_store "${cache:+$cache/plumb}" || use_store "${TMPDIR:-/tmp}/plumb-$(id -u)" ||
  fail "Found no private folder to unpack plumb into; set XDG_CACHE_HOME to one of yours"
home=$(cd -P "$home" && pwd) || exit 2

# The launcher revokes "/" and keeps its own folder. Deno's flags cannot name a path that holds a comma.
case $home in
  *,*) allow_read=--allow-read ;;
  *) allow_read=--allow-read=/,$home/app ;;
esac

export DENO_DIR="$home/cache" DENO_NO_PACKAGE_JSON=1 DENO_NO_UPDATE_CHECK=1
exec "$home/deno" run --quiet @FLAGS@ "$allow_read" "$home/app/main.js" "$@"
