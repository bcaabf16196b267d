/**
 * What one unit of each kind of evidence adds to the log-odds of being meant. They were fitted to real issues and
 * commit subjects, and to what their fixes changed; see docs/measurements.md.
 */

export const FILE_WEIGHTS = {
  text: 0.79,
  names: 0.59,
  path: 1.31,
  area: 1.35,
  defines: 1.43,
  reached: 2.19,
  tested: 1.54,
  frame: 1.89,
  mention: 1.43,
  message: 2.36,
  flag: 1.53,
  // Too few of those tasks have a URL, so it counts as the innermost frame does.
  route: 1.89,
  size: 0.1,
  isDeclarations: -1.61,
  isAside: -4.21,
  isTest: -6.96,
  // These are worked out for a shortlist.
  passage: 2.88,
  definitions: 1.29,
  folder: 0.56,
  fanOut: 0.19,
};

export const DEFINITION_WEIGHTS = { file: 0.42, text: 3.32, name: 1.48, named: 0.43, lead: 2.66, isCallable: 1.44 };
