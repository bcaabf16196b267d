export { default } from "@vscode/tree-sitter-wasm/wasm/tree-sitter-bash.wasm" with { type: "bytes" };
