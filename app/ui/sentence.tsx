import { createElement, Fragment, type ReactNode } from 'react';

/** A sentence from the core, in which code stands in backticks. All of it is text. */
export function Sentence({ text }: { text: string }): ReactNode {
  return wrapMatches(text, /`([^`]+)`/, (part) => <code>{withWholeFlags(part)}</code>);
}

/** A browser would break `--force-conflicts` at any of its dashes. */
export function withWholeFlags(code: string): ReactNode {
  return wrapMatches(code, /(?<!\S)(--?[a-z][\w-]*=?)/, (flag) => <span style={{ whiteSpace: 'nowrap' }}>{flag}</span>);
}

function wrapMatches(text: string, pattern: RegExp, wrap: (match: string) => ReactNode): ReactNode {
  return createElement(Fragment, null, ...text.split(pattern).map((part, index) => (index % 2 ? wrap(part) : part)));
}
