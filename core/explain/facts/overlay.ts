export { childType, labelOf, nameItems } from './changes.ts';
