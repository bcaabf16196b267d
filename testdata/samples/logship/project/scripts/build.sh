#!/usr/bin/env bash
set -euo pipefail
source "$(dirname "$0")/common.sh"

step "server"
go build ./cmd/logship
step "filter"
cargo build --release --manifest-path filter/Cargo.toml
build_native
