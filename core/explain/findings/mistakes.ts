export { checkInput } from './findings-of.ts';
