export { default } from "@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm" with { type: "bytes" };
