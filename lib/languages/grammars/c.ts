export { default } from "@repomix/tree-sitter-wasms/out/tree-sitter-c.wasm" with { type: "bytes" };
