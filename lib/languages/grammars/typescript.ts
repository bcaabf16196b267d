export { default } from "@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm" with { type: "bytes" };
