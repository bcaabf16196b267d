.PHONY: build test

build:
	scripts/build.sh

test:
	go test ./...
	cargo test --manifest-path filter/Cargo.toml
