export { default } from "@vscode/tree-sitter-wasm/wasm/tree-sitter-cpp.wasm" with { type: "bytes" };
