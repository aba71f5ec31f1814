export { Syntax } from './syntax.ts';
