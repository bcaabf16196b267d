import { dirname } from "node:path";

/** plumb's own folder. It stands apart from `cli.ts`, which reads the environment, for launchers that may not. */
export const CHECKOUT = dirname(dirname(import.meta.dirname!));
