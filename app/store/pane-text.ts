export { typedText } from './workspace.ts';
