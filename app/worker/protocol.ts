import type { Delta } from './delta.ts';
import type { methods } from './methods.ts';

// The worker mirrors the page's release. Each request brings the mirror up to date and calls one of `methods`, and
// gets one reply. Only one request is out at a time.

export type Method = keyof typeof methods;
export type MethodInput<M extends Method> = Parameters<(typeof methods)[M]>[0];
export type MethodOutput<M extends Method> = Awaited<ReturnType<(typeof methods)[M]>>;

export interface WorkerRequest<M extends Method = Method> {
  method: M;
  input: MethodInput<M>;
  /** From the release of the last request to that of this one. */
  delta: Delta | undefined;
  /** The worker is to load only what this answer needs, and not the rest of the core. */
  isSparing: boolean;
}

export type Reply = { output: unknown } | { failure: string };
