export { default } from "@repomix/tree-sitter-wasms/out/tree-sitter-swift.wasm" with { type: "bytes" };
