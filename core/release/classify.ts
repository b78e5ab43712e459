export { classify } from './read-file.ts';
