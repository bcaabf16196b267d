import { checkDependencies as check } from "../../../tests/support/catalog.ts";

check("reads Groovy's notations, variables and the lockfile, but no comment, constraint or exclusion", {
  "gradle.properties": "bVersion = 2.0\n",
  "gradle.lockfile": "g:a:1.4=compileClasspath\nempty=\n",
  "build.gradle": `plugins { id 'java'; id 'x.y' version '3' }
dependencies {
  implementation 'g:a:1.+' // api 'g:no:1'
  testImplementation group: 'g', name: 'b',
    version: "$bVersion"
  api('g:c:1') { exclude group: 'g', module: 'd' }
  constraints { api 'g:e:1' }
}`,
}, [".: x.y 3 plugin", ".: g:a 1.+ runtime -> 1.4", ".: g:b 2.0 test", ".: g:c 1 runtime"]);

check("sees through a version catalog", {
  "gradle/libs.versions.toml": `[versions]
k = "2.1"
[libraries]
a-core = { module = "g:a", version.ref = "k" }
b = "g:b:1"
[bundles]
both = ["a-core", "b"]
[plugins]
p = { id = "x.p", version = "4" }`,
  "app/build.gradle.kts": `plugins { alias(libs.plugins.p) }
dependencies {
  api(libs.a.core)
  testImplementation(libs.bundles.both)
  implementation(project(":core"))
}`,
}, [
  "app: x.p 4 plugin",
  "app: g:a 2.1 runtime",
  "app: g:a 2.1 test",
  "app: g:b 1 test",
  "app: :core - runtime -> local",
]);
