#!/bin/sh
# Writes the folders beside this file again. Needs git 2.46 or later.
# Each has a stack of tables, that of a linked work tree, and in refs.txt what git says they hold.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
export GIT_CONFIG_GLOBAL=/dev/null GIT_TEST_REFTABLE_AUTOCOMPACTION=false
export GIT_AUTHOR_NAME=Test GIT_AUTHOR_EMAIL=test@example.com GIT_COMMITTER_NAME=Test GIT_COMMITTER_EMAIL=test@example.com
for hash in sha1 sha256; do
  scratch=$(mktemp -d) && cd "$scratch"
  git init -q -b main --ref-format=reftable --object-format=$hash first && cd first
  git config core.logAllRefUpdates false
  git config reftable.blockSize 256
  git commit -q --allow-empty -m One
  for n in $(seq 30); do echo "create refs/heads/many/$n HEAD"; done | git update-ref --stdin
  git tag -a -m Release v1
  git symbolic-ref refs/remotes/origin/HEAD refs/heads/many/7
  git pack-refs
  git config reftable.blockSize 4096
  git config core.logAllRefUpdates true
  git commit -q --allow-empty -m Two
  git branch -q -D many/2
  git worktree add -q -b topic ../second HEAD~
  git -C ../second commit -q --allow-empty -m Three
  out=$here/$hash && rm -rf "$out" && mkdir -p "$out/common" "$out/linked"
  cp -R .git/reftable .git/HEAD .git/config "$out/common"
  cp -R .git/worktrees/second/reftable .git/worktrees/second/HEAD "$out/linked"
  git show-ref --head >"$out/common/refs.txt"
  git -C ../second show-ref --head >"$out/linked/refs.txt"
  cd "$here" && rm -rf "$scratch"
done
