import * as contents from './contents.ts';

/** All that a Deployment on the default version does not need. Only the page fetches it; see `fetched.ts`. */
export const onDemand = (): typeof contents => contents;
export const isClusterDataLoaded = (): boolean => true;
export const loadClusterData = (): Promise<void> => Promise.resolve();
