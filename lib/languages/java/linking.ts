/** Java and Kotlin: a file sees its own package, and imports types and members from the modules that it depends on. */

import { memoize } from "../../base/collections.ts";
import type { Family, LinkContext, LinkRules, Namespace } from "../linking.ts";
import { entriesOf } from "../managed/entries.ts";
import { DeclaredNamespaces, declaredScope } from "../managed/namespaces.ts";
import { Projects } from "../managed/projects.ts";
import { JVM_SEMANTICS } from "./semantics.ts";

const MANIFEST = /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/;
const STANDARD =
  /^(?:java|jdk|sun|com\.sun|kotlin(?!\.test)|org\.w3c\.dom|org\.xml\.sax|javax\.(?:annotation\.processing|crypto|imageio|lang|management|naming|net|script|security|sound|sql|swing|tools|xml))(?:\.|$)/;

export const JVM_FAMILY: Family = {
  name: "jvm",
  semantics: JVM_SEMANTICS,
  rules: jvmRules,
  scopeOf: declaredScope,
};

function jvmRules(context: LinkContext): LinkRules {
  const projects = new Projects(context, "maven", MANIFEST);
  const namespaces = new DeclaredNamespaces(context.sources, projects);
  // A package is no scope for the packages below it, and the unnamed one is seen by no other.
  const ownNames = memoize(({ files, definitionsIn }: Namespace): Namespace => ({ files, definitionsIn }));
  const topPackages = memoize(({ child }: Namespace): Namespace => ({ files: [], child }));
  return {
    ecosystem: "maven",
    offers: "definitions",
    scoping: { by: "receivers" },
    hasImpliedImports: true,
    resolve(from, { specifier }) {
      const namespace = namespaces.importableFrom(projects.setOf(from))(specifier);
      if (namespace) return { is: "namespace", namespace };
      // The package is what stands before the first type.
      return { is: "external", name: specifier.split(/\.(?=[A-Z])/, 1)[0], isStandard: STANDARD.test(specifier) };
    },
    ambient(path) {
      const named = namespaces.seenFrom(projects.setOf(path));
      const own = named(context.sources.get(path)!.package ?? ""), root = named("");
      return [...own ? [ownNames(own)] : [], ...root ? [topPackages(root)] : []];
    },
    entries: () => entriesOf(context, projects, namespaces),
  };
}
