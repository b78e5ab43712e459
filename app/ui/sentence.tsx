import { createElement, Fragment, type ReactNode } from 'react';

/** A sentence from the core, in which code stands in backticks. All of it is text. */
export function Sentence({ text }: { text: string }): ReactNode {
  return wrapMatches(text, /(`[^`]+`|\d+ → \d+)/, (part) =>
    part.startsWith('`') ? <code>{withWholeWords(part.slice(1, -1))}</code> : unbroken(part),
  );
}

export function Paragraph({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <p className={className}>
      <Sentence text={text} />
    </p>
  );
}

/** A browser would break `--force-conflicts` or `kubectl-set` at any of its dashes. */
export function withWholeWords(code: string): ReactNode {
  return wrapMatches(code, /(?<!\S)(--?[a-z][\w-]*=?|^[\w-]{1,24}$)/, unbroken);
}

/** A long key or image name then wraps after a slash, and not in mid-word. */
export function withBreaks(code: string): ReactNode {
  return code.includes('/')
    ? wrapMatches(code, /(\/+)/, (slashes) => (
        <>
          {slashes}
          <wbr />
        </>
      ))
    : code;
}

function unbroken(text: string): ReactNode {
  return <span style={{ whiteSpace: 'nowrap' }}>{text}</span>;
}

function wrapMatches(text: string, pattern: RegExp, wrap: (match: string) => ReactNode): ReactNode {
  return createElement(Fragment, null, ...text.split(pattern).map((part, index) => (index % 2 ? wrap(part) : part)));
}
