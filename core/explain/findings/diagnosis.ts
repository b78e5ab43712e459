export { type Remark, remarksOn } from './finding.ts';
