export { default } from "@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm" with { type: "bytes" };
