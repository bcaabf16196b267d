export { default } from "@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm" with { type: "bytes" };
