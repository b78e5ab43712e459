import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/languages/definitions/yaml/register';
import { editor, KeyCode, KeyMod, languages, Range } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { currentWorkspace, redo, undo } from '../store/store.ts';
import { ask } from '../worker/client.ts';

// Monaco's set-up: its features, the page's colours and keys, and field names from the schema.

const THEME = 'ssa-explorer';
const dark = matchMedia('(prefers-color-scheme: dark)');

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };
dark.addEventListener('change', defineTheme);
defineTheme();

languages.setLanguageConfiguration('yaml', {
  onEnterRules: [
    { beforeText: /^\s*- .*:\s*$/, action: { indentAction: languages.IndentAction.Indent, appendText: '  ' } },
    { beforeText: /:\s*$|^\s*- \S+: /, action: { indentAction: languages.IndentAction.Indent } },
  ],
});

languages.registerCompletionItemProvider('yaml', {
  async provideCompletionItems(model, position) {
    const { object, step } = currentWorkspace();
    // The editor may be gone by the time the worker answers.
    const { startColumn, endColumn } = model.getWordUntilPosition(position);
    const hasColon = model.getLineContent(position.lineNumber).includes(':', position.column - 1);
    const completions = await ask('complete', {
      object,
      step,
      text: model.getValue(),
      offset: model.getOffsetAt(position),
    });
    return {
      suggestions: completions.map(({ name, detail }) => ({
        label: { label: name, description: detail },
        kind: languages.CompletionItemKind.Field,
        insertText: hasColon ? name : `${name}: `,
        range: new Range(position.lineNumber, startColumn, position.lineNumber, endColumn),
      })),
    };
  },
});

// `managedFields` are often longer than the object. Monaco starts with imports folded, so they pass for those.
languages.registerFoldingRangeProvider('yaml', {
  provideFoldingRanges(model) {
    const [match] = model.findMatches('^ *"?managedFields"?:', false, true, true, null, false, 1);
    if (!match) return [];
    const start = match.range.startLineNumber;
    const within = new RegExp(`^ {${model.getLineFirstNonWhitespaceColumn(start) - 1}}[ -]`);
    let end = start;
    while (end < model.getLineCount() && within.test(model.getLineContent(end + 1))) end++;
    return [{ start, end, kind: languages.FoldingRangeKind.Imports }];
  },
});

/** Completions may reach beyond a pane, which clips all that it holds. */
const popups = document.body.appendChild(
  Object.assign(document.createElement('div'), { className: 'monaco-editor popups' }),
);

/** Wrapping measures every line at once, which stalls the page for a longer text. */
const LONGEST_WRAPPED = 200_000;

export function createEditor(
  host: HTMLElement,
  text: string,
  label: string,
  onLeave: () => void,
): editor.IStandaloneCodeEditor {
  const created = editor.create(host, {
    value: text,
    language: 'yaml',
    ariaLabel: label,
    automaticLayout: true,
    fontFamily: getComputedStyle(host).getPropertyValue('--mono'),
    fontSize: 12,
    lineHeight: 20,
    padding: { top: 4, bottom: 4 },
    tabSize: 2,
    detectIndentation: false,
    trimAutoWhitespace: false,
    // Only what is typed goes into the text.
    autoClosingBrackets: 'never',
    autoClosingQuotes: 'never',
    autoSurround: 'never',
    acceptSuggestionOnEnter: 'off',
    wordWrap: text.length > LONGEST_WRAPPED ? 'off' : 'on',
    wrappingIndent: 'indent',
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 6,
    foldingHighlight: false,
    foldingImportsByDefault: true,
    minimap: { enabled: false },
    stickyScroll: { enabled: false },
    matchBrackets: 'never',
    bracketPairColorization: { enabled: false },
    guides: { indentation: false },
    renderLineHighlight: 'none',
    overviewRulerLanes: 0,
    overviewRulerBorder: false,
    scrollBeyondLastLine: false,
    scrollbar: { verticalScrollbarSize: 10, verticalSliderSize: 6, horizontalScrollbarSize: 8, useShadows: false },
    find: { addExtraSpaceOnTop: false },
    fixedOverflowWidgets: true,
    overflowWidgetsDomNode: popups,
    wordBasedSuggestions: 'off',
    quickSuggestions: { other: 'on', comments: 'off', strings: 'on' },
    quickSuggestionsDelay: 150,
    suggest: { showIcons: false, matchOnWordStartOnly: true },
    tabFocusMode: true,
  });
  bindKeys(created, onLeave);
  return created;
}

function bindKeys(target: editor.IStandaloneCodeEditor, onLeave: () => void): void {
  // Tab passes through the editor until the user works in it. It then indents, until they leave.
  const passTab = (tabFocusMode: boolean): void => target.updateOptions({ tabFocusMode });
  target.onDidChangeCursorPosition(() => target.hasTextFocus() && passTab(false));
  target.onDidBlurEditorText(() => passTab(true));

  const { CtrlCmd, Shift } = KeyMod;
  const actions = [
    // There is one history, the page's, so that undo takes back typing, steps and fixes in the order they were made.
    { id: 'undo', label: 'Undo', keybindings: [CtrlCmd | KeyCode.KeyZ], run: undo },
    { id: 'redo', label: 'Redo', keybindings: [CtrlCmd | Shift | KeyCode.KeyZ, CtrlCmd | KeyCode.KeyY], run: redo },
    {
      id: 'leave',
      label: 'Leave the editor',
      keybindings: [KeyCode.Escape],
      keybindingContext: '!suggestWidgetVisible && !findWidgetVisible',
      run: onLeave,
    },
  ].map((action) => target.addAction({ ...action, id: `page.${action.id}` }));
  target.onDidDispose(() => {
    for (const action of actions) action.dispose();
  });
}

function defineTheme(): void {
  const accent = hexOf('--accent');
  editor.defineTheme(THEME, {
    base: dark.matches ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: hexOf('--text') },
      { token: 'type', foreground: hexOf('--key') },
      { token: 'operators', foreground: hexOf('--key') },
      { token: 'comment', foreground: hexOf('--muted'), fontStyle: 'italic' },
    ],
    colors: {
      'editor.background': hexOf('--surface'),
      'editor.foreground': hexOf('--text'),
      'editor.selectionBackground': `${accent}40`,
      'editor.inactiveSelectionBackground': `${accent}20`,
      'editorLineNumber.foreground': hexOf('--muted'),
      'editorLineNumber.activeForeground': hexOf('--text'),
      'editorWidget.background': hexOf('--raised'),
      'editorWidget.border': hexOf('--line-strong'),
      'scrollbarSlider.background': hexOf('--line-strong'),
      focusBorder: accent,
    },
  });
  editor.setTheme(THEME);
}

/** Monaco takes only hexadecimal colours, and a token holds one for each scheme. */
function hexOf(token: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = `var(${token})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}
