export { openAddress } from './open-input.ts';
