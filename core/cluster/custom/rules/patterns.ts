import { RE2JS } from 're2js';

const compiled = new Map<string, RE2JS>();

/** Go's regular expressions, which take linear time whatever a CRD's author wrote. Throws if the pattern is invalid. */
export function regexOf(pattern: string): RE2JS {
  const regex = compiled.get(pattern) ?? RE2JS.compile(pattern);
  compiled.set(pattern, regex);
  return regex;
}

/** Undefined for a pattern that no server would have accepted in a CRD. */
export function matches(pattern: string, text: string): boolean | undefined {
  try {
    return regexOf(pattern).test(text);
  } catch {
    return undefined;
  }
}
