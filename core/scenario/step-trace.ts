export type { StepResult, StepTrace } from './run.ts';
export type { World } from './world.ts';
