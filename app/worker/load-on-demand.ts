// The core never waits. So an answer that needs code which has not come yet is given up, and begun again once it has.

export interface OnDemand<Module> {
  /** Only within `whenLoaded`. */
  get(): Module;
  load(): Promise<void>;
  module?: Module;
}

const missing = new Set<OnDemand<unknown>>();
const preloads: OnDemand<unknown>[] = [];

export function onDemand<Module>(fetch: () => Promise<Module>): OnDemand<Module> {
  const part: OnDemand<Module> = {
    get() {
      if (part.module) return part.module;
      missing.add(part);
      throw new Error('A part of the core has yet to be loaded.');
    },
    async load() {
      part.module ??= await fetch();
    },
  };
  return part;
}

/** The same, for a module that `preload` fetches too. */
export function preloaded<Module>(fetch: () => Promise<Module>): OnDemand<Module> {
  const part = onDemand(fetch);
  preloads.push(part);
  return part;
}

export async function preload(): Promise<void> {
  await Promise.all(preloads.map((part) => part.load()));
}

/** `forget` drops what an attempt left behind, since the core may have caught the error of `get` and gone on. */
export async function whenLoaded<T>(attempt: () => Promise<T>, forget: () => void): Promise<T> {
  for (;;) {
    const outcome = attempt();
    await Promise.allSettled([outcome]);
    if (missing.size === 0) return outcome;
    forget();
    const parts = [...missing];
    missing.clear();
    await Promise.all(parts.map((part) => part.load()));
  }
}
