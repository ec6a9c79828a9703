// Text directives (`#:~:text=…`): all that the rest of the server needs.
export { findText } from './match.ts';
export { repairDirective } from './repair.ts';
export { createDirective } from './select.ts';
export { parseTextDirectives, splitFragment, type TextTerms } from './terms.ts';
