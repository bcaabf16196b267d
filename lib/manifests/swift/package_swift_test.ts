import { checkDependencies as check, json } from "../../../tests/support/catalog.ts";

check("knows a Swift package by the end of its address", {
  "Package.swift": `import PackageDescription
let package = Package(name: "a", dependencies: [
  .package(url: "https://example.com/x/Vapor.git", from: "4.0.0"),
  // .package(url: "https://example.com/x/no", from: "1.0.0"),
  .package(url: "https://example.com/x/b", "1.0.0"..<"3.0.0"),
  .package(path: "../c"),
])`,
  "Package.resolved": json({ pins: [{ identity: "vapor", state: { version: "4.9.0" } }] }),
}, [".: vapor ^4.0.0 runtime -> 4.9.0", ".: b 1.0.0..<3.0.0 runtime", ".: c - runtime -> local"]);
