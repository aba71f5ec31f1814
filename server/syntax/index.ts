export { MAX_PARSED_BYTES } from './budget.ts';
export { Syntax } from './syntax.ts';
