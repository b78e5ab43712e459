export type { Intake, IntakeOptions } from './intake.ts';
export type { InputFile } from './release.ts';
