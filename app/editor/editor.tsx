import './editor.css';
import { editor as monaco, Range } from 'monaco-editor/editor';
import {
  type ClipboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { TypedMark } from '../../core/view/typed-marks.ts';
import { goToLine, shownRows, usePanes } from '../panes/pane-store.ts';
import type { EditorProps } from '../panes/text-pane.tsx';
import { useStore } from '../store/store.ts';
import { ownerColour } from '../ui/owner-name.tsx';
import { askAbout } from '../worker/use-answer.ts';
import { createEditor } from './monaco.ts';

/** Monaco on a pane's text, with owners, conflicts and mistakes marked on their lines. */
export function Editor({ pane, label, text, target, handedOver, onType, onPaste, onLeave }: EditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.IStandaloneCodeEditor>(undefined);
  /** The text that Monaco holds. */
  const held = useRef(text);
  /** The target that the cursor has gone to, or no longer may. */
  const reached = useRef(handedOver.current === undefined ? undefined : target);
  const marks = useMarks(pane, text);
  const typed = useEffectEvent(onType);
  const leave = useEffectEvent(onLeave);
  // A row's line is known only once the marks have come, and by then the user may be typing elsewhere.
  const stayPut = useEffectEvent(() => {
    reached.current = target;
  });
  const onCursor = useEffectEvent((line: number) => {
    const row = marks?.find((mark) => mark.line === line)?.row;
    if (shownRows(usePanes.getState().view?.layout).some((shown) => shown.line === row)) goToLine(row as number);
  });

  useLayoutEffect(() => {
    const created = createEditor(host.current as HTMLElement, held.current, label, () => leave());
    const model = created.getModel() as monaco.ITextModel;
    editor.current = created;
    created.onDidChangeModelContent(({ isFlush }) => {
      if (isFlush) return;
      held.current = model.getValue(monaco.EndOfLinePreference.TextDefined, true);
      typed(held.current);
    });
    created.onKeyDown(() => stayPut());
    created.onMouseDown(() => stayPut());
    created.onDidChangeCursorPosition(({ position, reason }) => {
      if (reason === monaco.CursorChangeReason.Explicit) onCursor(position.lineNumber - 1);
    });
    if (handedOver.current !== undefined) {
      created.setPosition(model.getPositionAt(handedOver.current));
      created.focus();
    }
    return () => created.dispose();
  }, [label, handedOver]);

  // Undo, a fix or a paste that was placed elsewhere changes the text from outside.
  useLayoutEffect(() => {
    const current = editor.current as monaco.IStandaloneCodeEditor;
    if (text === held.current) return;
    const state = current.saveViewState();
    const changeEnd = text.length - sharedTail(held.current, text);
    held.current = text;
    current.setValue(text);
    current.restoreViewState(state);
    if (current.hasTextFocus()) moveTo(current, (current.getModel() as monaco.ITextModel).getPositionAt(changeEnd));
  }, [text]);

  useLayoutEffect(() => {
    const current = editor.current as monaco.IStandaloneCodeEditor;
    if (!target || target === reached.current) return;
    const line = target.line ?? marks?.find(({ row }) => row !== undefined && row === target.row)?.line;
    const model = current.getModel() as monaco.ITextModel;
    const lineNumber = line === undefined ? undefined : Math.min(line + 1, model.getLineCount());
    if (lineNumber) moveTo(current, { lineNumber, column: model.getLineMaxColumn(lineNumber) });
    current.focus();
    if (marks || target.row === undefined) reached.current = target;
  }, [target, marks]);

  useEffect(() => {
    const model = editor.current?.getModel();
    const decorations =
      model && marks && editor.current?.createDecorationsCollection(marks.flatMap((mark) => decorate(mark, model)));
    return () => decorations?.clear();
  }, [marks]);

  function onPasteCapture(event: ClipboardEvent): void {
    const current = editor.current;
    const all = text.trim() === '' || current?.getModel()?.getFullModelRange().equalsRange(current.getSelection());
    if (current?.hasTextFocus()) onPaste(event, all === true);
  }

  const colours = new Set(marks?.flatMap(({ colour }) => colour ?? []));
  return (
    <div className="editor" onPasteCapture={onPasteCapture}>
      <style>{[...colours].map((colour) => `.stripe-${colour}{--owner:${ownerColour(colour)}}`).join('')}</style>
      <div ref={host} />
    </div>
  );
}

/** The marks of the last result. While a newer one is awaited, they lose their mistakes, which may be fixed by now. */
function useMarks(pane: EditorProps['pane'], text: string): readonly TypedMark[] | undefined {
  const result = useStore(({ result, workspace }) => (result?.release === workspace.release ? result : undefined));
  const [marks, setMarks] = useState<readonly TypedMark[]>();
  useEffect(() => {
    if (!result) return;
    const withdraw = askAbout(result, 'typedMarks', { pane, text }, ({ output }) => setMarks(output ?? []));
    return () => {
      withdraw();
      setMarks((before) => (before?.some(({ mistake }) => mistake) ? [] : before));
    };
  }, [result, pane, text]);
  return marks;
}

function decorate(
  { line, colour, conflict, mistake }: TypedMark,
  model: monaco.ITextModel,
): monaco.IModelDeltaDecoration[] {
  if (line >= model.getLineCount() || (colour === undefined && !conflict && !mistake)) return [];
  const start = model.getLineFirstNonWhitespaceColumn(line + 1) || 1;
  const options: monaco.IModelDecorationOptions = {
    isWholeLine: !mistake,
    showIfCollapsed: true,
    className: mistake ? undefined : conflict ? 'conflict-line' : undefined,
    inlineClassName: mistake && `mistaken ${mistake.severity}`,
    marginClassName: colour === undefined ? undefined : `stripe stripe-${colour}`,
    after: mistake && {
      content: `  ${mistake.text.replaceAll('`', '')}`,
      inlineClassName: `mistake ${mistake.severity}`,
    },
  };
  return [{ range: new Range(line + 1, start, line + 1, model.getLineMaxColumn(line + 1)), options }];
}

function moveTo(editor: monaco.IStandaloneCodeEditor, position: { lineNumber: number; column: number }): void {
  editor.setPosition(position);
  editor.revealPositionInCenterIfOutsideViewport(position, monaco.ScrollType.Immediate);
}

/** How many characters two texts share at their end, and not at their start. */
function sharedTail(before: string, after: string): number {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return tail;
}
