#!/usr/bin/env bash
# The step of action.yml. Inputs arrive as variables, so that none is ever read as shell.
set -euo pipefail

case $INPUT_COMMAND in
  dissect | reconcile) ;;
  *)
    echo 'error: The input "command" must be dissect or reconcile' >&2
    exit 2
    ;;
esac

line=("$INPUT_COMMAND" --check)
while read -r argument; do
  if [ -n "$argument" ]; then line+=("$argument"); fi
done <<<"${INPUT_ARGUMENTS//$'\r'/}"

# plumb prints names and text from the codebase, which the runner must not take for workflow commands.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$token"
trap 'echo "::$token::"' EXIT
sh "$(dirname "$0")/from_checkout.sh" "${line[@]}" -- "${INPUT_PATH:-.}" 2>&1
