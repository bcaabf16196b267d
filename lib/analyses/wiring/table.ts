/** Every convention. Each is a small file beside this one. */

import { migrations } from "./data/migrations.ts";
import type { Convention } from "./wiring.ts";

export const CONVENTIONS: readonly Convention[] = [
  // Requests

  // Templates

  // Settings

  // Data
  migrations,
  // Jobs and events

  // Frameworks of the browser

  // Frameworks of the server
];
