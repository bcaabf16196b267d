/** How the facts of Angular's templates spell what they use. A tag is spelt as it is written. */

/** The name of the component's instance, in a template that has a file of its own. */
export const COMPONENT_INSTANCE = "(component)";

export const PIPE_SIGN = "|";

/** The callee that gives the latest value of an observable. */
export const ASYNC_PIPE = "|async";

/** A directive that is chosen by an attribute. */
export const attributeSelector = (attribute: string): string => `[${attribute}]`;

/** An input or output of the component that has this tag. */
export const bindingName = (tag: string, attribute: string): string => `${tag}.${attribute}`;
