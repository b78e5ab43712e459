/** Oldest first. */
export const VERSIONS: readonly string[] = ['1.29', '1.30', '1.31', '1.32', '1.33', '1.34', '1.35', '1.36', '1.37'];
/** The version of a scenario that names none. */
export const DEFAULT_VERSION = '1.34';
/** Up to this version, answers were compared with the real server. Later ones follow the published schemas. */
export const LAST_COMPARED = '1.34';
export const NEWEST_VERSION = VERSIONS.at(-1) as string;

export const minorOf = (version: string): number => Number(version.slice(2));

export const isComparedVersion = (version: string): boolean => minorOf(version) <= minorOf(LAST_COMPARED);

/** `1.31` from `v1.31.4-eks-2d5f260`. It need not be one of `VERSIONS`. */
export const readVersion = (text: string): string | undefined => /^v?(1\.\d+)(?:[.+-]|$)/.exec(text.trim())?.[1];

export const nearestVersion = (version: string): string =>
  VERSIONS.find((known) => minorOf(known) >= minorOf(version)) ?? NEWEST_VERSION;
