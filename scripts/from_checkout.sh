#!/usr/bin/env sh
# Runs this checkout's plumb in the current folder, for the GitHub Action and the pre-commit hooks.
set -eu

checkout=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
version=$(cat "$checkout/.dvmrc")

case $(deno --version 2>/dev/null) in
  "deno ${version%.*}."*) deno=deno ;;
  *)
    if ! command -v npx >/dev/null; then
      echo "error: plumb needs Deno ${version%.*} or npx on the PATH; install either" >&2
      exit 2
    fi
    # Asked in plumb's own folder: in the codebase, its .npmrc and node_modules would decide what npx runs.
    deno=$(cd "$checkout" && npx -y "deno@$version" eval --no-config 'console.log(Deno.execPath())')
    ;;
esac

# The task takes relative paths from INIT_CWD, and would keep one that an npm script has set.
unset INIT_CWD
exec "$deno" task --quiet --config "$checkout/deno.json" plumb "$@"
