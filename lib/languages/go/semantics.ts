import type { Semantics } from "../semantics.ts";

export const GO_SEMANTICS: Semantics = {
  hasNominalTypes: true,
  hasNamesAsKeys: true,
  operators: { callingTypeConverts: true, hasOptionalSecondResult: true },
  library: {
    passThrough:
      /^(?:sync\.Once(?:Func|Values?)|maps\.(?:All|Clone|Collect)|cmp\.Or|slices\.(?:All|Backward|Clip|Clone|Collect|Concat|Grow|Insert|Values|(?:Compact|Delete|Sorted(?:Stable)?)(?:Func)?))$/,
    wrappers: { Seq: "list", Seq2: "map" },
  },
  structuralTyping: {
    anyType: "any",
    interfaces: new Map([
      ["error", ["Error"]],
      ["fmt.Stringer", ["String"]],
      ["io.Closer", ["Close"]],
      ["io.Reader", ["Read"]],
      ["io.Writer", ["Write"]],
      ["io.ReadCloser", ["Read", "Close"]],
      ["io.WriteCloser", ["Write", "Close"]],
      ["net/http.Handler", ["ServeHTTP"]],
      ["sort.Interface", ["Len", "Less", "Swap"]],
    ]),
  },
};
