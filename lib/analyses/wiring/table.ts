/** Every convention. Each is a small file beside this one. */

import type { Convention } from "./wiring.ts";

export const CONVENTIONS: readonly Convention[] = [
  // Requests

  // Templates

  // Settings

  // Data

  // Jobs and events

  // Frameworks of the browser

  // Frameworks of the server
];
