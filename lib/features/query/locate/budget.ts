/** The tokens that an outline may take, unless the user says. */
export const DEFAULT_BUDGET = 2000;
