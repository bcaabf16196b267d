export { default } from "@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm" with { type: "bytes" };
