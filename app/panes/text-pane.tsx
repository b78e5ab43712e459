import './text-pane.css';
import {
  type ClipboardEvent,
  type ComponentType,
  type ReactNode,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { MAX_SIZE } from '../../core/value/limits.ts';
import { PANE_NAMES } from '../../core/view/layout.ts';
import { typeText } from '../store/edit.ts';
import { bring, linkIn, openAddress, PASTED } from '../store/open-input.ts';
import { currentWorkspace, notifyFailure, useStore } from '../store/store.ts';
import { type EditablePane, SIDES, typedText } from '../store/workspace.ts';
import { CodeBlock } from '../ui/code-block.tsx';
import { Sentence } from '../ui/sentence.tsx';
import { type EditorTarget, edit, usePanes } from './pane-store.ts';

export interface EditorProps {
  pane: EditablePane;
  label: string;
  text: string;
  target: EditorTarget | undefined;
  /** Where the cursor stood in the text box that the editor takes over from, if that had the focus. */
  handedOver: RefObject<number | undefined>;
  onType: (text: string) => void;
  /** `whole`: all of the text is selected. */
  onPaste: (event: ClipboardEvent, whole: boolean) => void;
  onLeave: () => void;
}

/** Monaco does not work by touch. */
const MONACO_FITS = matchMedia(
  '(min-width: 680px) and (any-pointer: fine), (min-width: 680px) and (pointer: none)',
).matches;

/** A browser takes about a second to lay out a megabyte in a text box. */
const LONG_TEXT = 100_000;

let Monaco: ComponentType<EditorProps> | undefined;

/** A pane's text as it was typed: in Monaco, or in a plain text box until that has loaded and wherever it cannot. */
export function TextPane({ pane, onLeave }: Pick<EditorProps, 'pane' | 'onLeave'>): ReactNode {
  const text = useStore(({ workspace }) => typedText(workspace, pane) ?? '');
  const target = usePanes(({ editing }) => editing[pane]);
  const mistake = usePanes(({ view }) =>
    view?.findings.find(({ at, severity }) => at?.pane === pane && severity === 'error'),
  );
  const viewed = usePanes(({ release }) => release);
  const isViewed = useStore(({ workspace }) => workspace.release === viewed);
  // A long text that has just arrived is most likely about to be shown as rows.
  const awaitsRows = text.length > LONG_TEXT && !target && !mistake && !isViewed;
  const [{ Editor }, setLoaded] = useState({ Editor: Monaco });
  const handedOver = useRef<number>(undefined);
  // Pasting into an empty pane needs no editor.
  const wanted = MONACO_FITS && !Editor && (target !== undefined || mistake !== undefined);

  useEffect(() => {
    if (!wanted) return;
    import('../editor/editor.tsx').then(
      (loaded) => {
        Monaco = loaded.Editor;
        setLoaded(loaded);
      },
      () => undefined,
    );
  }, [wanted]);

  function onType(typed: string): void {
    if (!usePanes.getState().editing[pane]) edit(pane, {});
    typeText(pane, typed);
  }

  if (awaitsRows) return <div className="pane-sheet text-pane" />;
  const Box = Editor ?? TextBox;
  return (
    <div className="pane-sheet text-pane">
      <Box
        {...{ pane, text, target, handedOver, onType, onLeave }}
        label={`${PANE_NAMES[pane]} YAML`}
        onPaste={(event, whole) => pasteIntoPane(event, pane, whole)}
      />
      {text === '' && <div className="invitation stack">{pane === 'live' ? <InviteLive /> : <InviteManifest />}</div>}
      {mistake?.at && (
        <p className="text-pane-foot error">
          <button type="button" className="link" onClick={() => edit(pane, { line: mistake.at?.line })}>
            Line {mistake.at.line + 1}
          </button>
          <Sentence text={`: ${mistake.title.replace(/\.?$/, '.')} ${mistake.detail}`} />
        </p>
      )}
      {MONACO_FITS && text !== '' && (
        <p className="text-pane-foot">
          The result follows each key. <kbd>Esc</kbd> leaves the editor.
        </p>
      )}
    </div>
  );
}

function TextBox({ label, text, target, handedOver, onType, onPaste, onLeave }: EditorProps): ReactNode {
  const box = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    const element = box.current as HTMLTextAreaElement;
    return () => {
      if (document.activeElement === element && element.selectionEnd > 0) handedOver.current = element.selectionEnd;
    };
  }, [handedOver]);

  useEffect(() => {
    const element = box.current as HTMLTextAreaElement;
    if (!target || document.activeElement === element) return;
    const offset = element.value.split('\n', target.line === undefined ? 0 : target.line + 1).join('\n').length;
    element.setSelectionRange(offset, offset);
    element.focus();
  }, [target]);

  return (
    <textarea
      ref={box}
      aria-label={label}
      value={text}
      spellCheck={false}
      autoCapitalize="off"
      autoCorrect="off"
      onChange={(event) => onType(event.target.value)}
      onKeyDown={({ key }) => key === 'Escape' && onLeave()}
      onPaste={(event) => {
        const { selectionStart, selectionEnd, value } = event.currentTarget;
        onPaste(event, selectionEnd - selectionStart === value.length);
      }}
    />
  );
}

/**
 * A paste that replaces all of a pane is placed by what it is. Any other goes in at the cursor, and is moved only if
 * it cannot be part of an object, as a link or an error cannot.
 */
function pasteIntoPane(event: ClipboardEvent, pane: EditablePane, whole: boolean): void {
  const text = event.clipboardData.getData('text/plain');
  if (text.trim() === '') return;
  const workspace = currentWorkspace();
  const files = [{ name: PASTED, text }];
  const into = { object: workspace.object, step: workspace.step, side: SIDES[pane] };
  const link = linkIn(text);
  if (!link && !whole && text.length <= MAX_SIZE) {
    setTimeout(() => bring({ files, into: { ...into, was: typedText(workspace, pane) } }).catch(notifyFailure));
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (link) openAddress(link);
  else {
    bring({ files, into }).catch((error) => {
      if (text.length <= MAX_SIZE) typeText(pane, text);
      notifyFailure(error);
    });
  }
}

const ANY_OBJECT = 'kubectl get deployment NAME -o yaml \\\n  --show-managed-fields';

function InviteLive(): ReactNode {
  const named = useStore(({ result }) => result?.liveCommand);
  return (
    <>
      <strong>Paste the object as it is in the cluster</strong>
      <CodeBlock what="the command" text={named || ANY_OBJECT} />
      <p>Leave this empty if the object does not exist yet. Nothing that you paste leaves this browser.</p>
    </>
  );
}

function InviteManifest(): ReactNode {
  return (
    <>
      <strong>Paste the manifest that you apply</strong>
      <p>
        One object, or all that <code>helm template</code> or <code>kustomize build</code> prints. You can also paste
        the error that you got or a CRD, or drop files anywhere.
      </p>
    </>
  );
}
