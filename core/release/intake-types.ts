import type { Identity } from '../cluster/identity.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Value } from '../value/value.ts';

export type Side = 'live' | 'manifest';

export interface InputFile {
  name: string;
  text: string;
  /** Says outright which side the file's objects are on. */
  role?: Side;
}

/** Where something came from. Lines count from 0. */
export interface Origin {
  file: string;
  line: number;
  /** The text that starts on that line, where it is a copy of the file's lines. */
  text?: string;
}

export interface IntakeProblem {
  /** After an `error`, some of the input was left out. */
  severity: 'error' | 'note';
  message: string;
  origin: Origin;
}

export interface IntakeObject {
  scenario: Scenario;
  /** `Deployment shop/storefront`, or a scenario's title. */
  label: string;
  /** Of the live object at 0, and of each step's body at its number. */
  origins: readonly (Origin | undefined)[];
}

/** One object of a file, or a whole file that cannot be read, before pairing. */
export interface Candidate {
  origin: Required<Origin>;
  value: Value | undefined;
  identity: Identity | undefined;
  role: Side | undefined;
}

export interface IntakeOptions {
  /** The default is the applier that best matches each manifest. In a scenario, this and `force` set the last step. */
  manager?: string;
  force?: boolean;
  /** For manifests that name none. */
  namespace?: string;
}

export interface Intake {
  objects: IntakeObject[];
  /** Only those that belong to no object. Unreadable text becomes an object, whose mistakes `findMistakes` gives. */
  problems: IntakeProblem[];
}
