# What the cites of the notes pointed at, kept by plumb. Commit it, and do not edit it.
schema_version: 1
anchors:
  - {note: notes/retries.md, to: "src/upload.ts#L11-L13 symbol: send", code: {hash: "3e71a5d68420deaf", lines: 3, size: 62, around: "11d75ab0eb1dd57f"}, within: send, kind: function, whole: 3}
  - {note: notes/retries.md, to: "src/upload.ts#L4-L9 symbol: upload", code: {hash: e86b30f86d3da861, lines: 6, size: 144, around: bc087f959bb559df}, within: upload, kind: function, whole: 6}
