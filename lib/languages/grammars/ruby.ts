export { default } from "@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm" with { type: "bytes" };
