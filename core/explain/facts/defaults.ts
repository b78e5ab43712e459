export { defaultsAmong } from './ownership.ts';
