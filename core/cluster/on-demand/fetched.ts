import type * as Contents from './contents.ts';

let contents: typeof Contents | undefined;

export function onDemand(): typeof Contents {
  if (!contents) throw new Error('Await loadClusterData() for anything but a Deployment on the default version.');
  return contents;
}

export const isClusterDataLoaded = (): boolean => contents !== undefined;

export async function loadClusterData(): Promise<void> {
  contents ??= await import('./contents.ts');
}
