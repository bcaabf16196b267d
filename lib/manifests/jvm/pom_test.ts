import { checkDependencies as check } from "../../../tests/support/catalog.ts";

function xml(fields: Record<string, string>): string {
  return Object.entries(fields).map(([name, content]) => `<${name}>${content}</${name}>`).join("\n");
}

const dependency = (artifactId: string, more = {}) => xml({ dependency: xml({ groupId: "g", artifactId, ...more }) });
const pom = (fields: Record<string, string>) => xml({ project: xml(fields) });
const PARENT = xml({ groupId: "g", artifactId: "top", version: "9" });

check("resolves Maven properties and managed versions through the parent, as the child overrides them", {
  "pom.xml": pom({
    groupId: "g",
    artifactId: "top",
    properties: xml({ "x.version": "1.${minor}", minor: "0" }),
    dependencyManagement: xml({ dependencies: dependency("x", { version: "${x.version}", scope: "test" }) }),
  }),
  "a/pom.xml": pom({
    parent: PARENT,
    artifactId: "a",
    properties: xml({ minor: "10" }),
    dependencies: dependency("x") + dependency("top", { version: "${project.version}" }),
  }),
}, ["a: g:top 9 parent -> local", "a: g:x 1.10 test"]);

check("takes nothing from a POM above that is not the parent, and leaves endless properties as written", {
  "pom.xml": pom({ groupId: "g", artifactId: "other", properties: xml({ v: "1" }) }),
  "a/pom.xml": pom({
    parent: PARENT,
    artifactId: "a",
    properties: xml({ loop: "${loop}${loop}" }),
    dependencies: dependency("x", { version: "${v}" }) + dependency("y", { version: "${loop}" }),
  }),
}, ["a: g:top 9 parent", "a: g:x ${v} runtime", "a: g:y ${loop} runtime"]);
