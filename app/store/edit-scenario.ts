export { typeText } from './edit.ts';
