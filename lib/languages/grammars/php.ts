export { default } from "@vscode/tree-sitter-wasm/wasm/tree-sitter-php.wasm" with { type: "bytes" };
