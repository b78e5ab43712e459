import { endOfLine, lineCounter, startOfLine } from './position.ts';

export type TextErrorCode = 'syntax' | 'tab' | 'encoding' | 'too-large' | 'too-deep' | 'several-documents';

/** Why text cannot be read. The range runs to the end of the line. Lines and columns count from 0. */
export interface TextError {
  code: TextErrorCode;
  message: string;
  start: number;
  end: number;
  line: number;
  column: number;
}

export class UnreadableText extends Error {
  readonly error: TextError;

  constructor(error: TextError) {
    super(`line ${error.line + 1}: ${error.message}`);
    this.error = error;
  }
}

export function unreadable(code: TextErrorCode, message: string, text = '', start = 0): UnreadableText {
  const column = start - startOfLine(text, start);
  const end = endOfLine(text, start);
  return new UnreadableText({ code, message, start, end, line: lineCounter(text)(start), column });
}

export const NOT_UTF8 = 'The text is not in UTF-8, nor in UTF-16 with a byte order mark. Save it as UTF-8.';
