import assert from "node:assert/strict";
import { catalogOf } from "../../../tests/support/catalog.ts";
import { checksChanges, ciCommands } from "./ci.ts";

function check(behaviour: string, path: string, text: string, expected: string[]): void {
  Deno.test(`ciCommands() ${behaviour}`, async () => {
    const commands = ciCommands((await catalogOf({ [path]: text })).jobs.filter(checksChanges));
    assert.deepEqual(
      commands.map((c) => `${c.jobs.map(({ name }) => name)} ${c.folder || "."}: ${c.command}`),
      expected,
    );
  });
}

check(
  "follows a workflow's folders, and leaves out the shell around its tools",
  ".github/workflows/a.yml",
  `on: [push]
defaults: {run: {working-directory: ./web}}
jobs:
  a:
    steps:
      - run: |
          echo start
          cat <<EOF
          make nothing
          EOF
          CI=1 npm test \\
            --silent
          cd ../api
          go vet`,
  ["a web: CI=1 npm test --silent", "a api: go vet"],
);

check(
  "leaves out a workflow for tags",
  ".github/workflows/a.yml",
  "on: {push: {tags: [v1]}}\njobs: {a: {steps: [run: make]}}",
  [],
);

check(
  "gives a GitLab job what it extends",
  ".gitlab-ci.yml",
  `default: {before_script: [npm ci]}
.base: {script: [npm test, !reference [.other, make]]}
a: {extends: .base}
b: {script: make}`,
  ["a,b .: npm ci", "a .: npm test", "b .: make"],
);

check(
  "follows CircleCI's commands",
  ".circleci/config.yml",
  `commands: {setup: {steps: [run: npm ci]}}
jobs: {a: {steps: [checkout, setup, run: {command: make, working_directory: b}]}}`,
  ["a .: npm ci", "a b: make"],
);

check("finds the jobs of Azure's stages", "azure-pipelines.yml", "stages: [jobs: [{job: a, steps: [bash: make]}]]", [
  "a .: make",
]);

check(
  "takes each Jenkins stage for a job",
  "Jenkinsfile",
  `pipeline { stages { stage('Test') { steps {
  // sh 'make no'
  dir('b') { sh label: 'x', script: "mvn test" }
} } } }`,
  ["Test b: mvn test"],
);
