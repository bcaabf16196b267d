/** How frameworks spell one name in markup, in code and in paths. */

/** `price-tag` and `priceTag` as `PriceTag`. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^|[-_./\s]+)(.)/g, (_, initial) => initial.toUpperCase());
}

/** `price-tag` as `priceTag`. */
export function camelCase(name: string): string {
  return name.replace(/-+(.)/g, (_, initial) => initial.toUpperCase());
}

/** The module that offers the components which a template may use without importing them. It has Nuxt's name. */
export const COMPONENTS_MODULE = "#components";

/** Starts the name of an element's attribute whose value handles an event: `@save`. */
export const LISTENER_SIGN = "@";

/** Ambient names for what plugins add to every component of Vue, and to Nuxt's context. */
export const ADDED_TO_INSTANCES = "(added to instances)";
export const ADDED_TO_CONTEXT = "(added to the context)";
