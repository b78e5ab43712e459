import './share.css';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { count } from '../../core/explain/phrases.ts';
import { useStore } from '../store/store.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Paragraph } from '../ui/sentence.tsx';
import type { Disclosure, Shared, ShareRequest } from '../worker/share.ts';
import { useAnswer } from '../worker/use-answer.ts';
import { Contents } from './contents.tsx';
import { siteAddress } from './site-address.ts';

const FORMS = ['Link', 'Picture', 'Embed'] as const;
type Form = (typeof FORMS)[number];

/** Chat programs and bug trackers start to cut links at about this length. */
const LONG_LINK = 8000;

type Theme = NonNullable<ShareRequest['pictureTheme']>;
const THEMES: Record<Theme, string> = { auto: 'Light or dark, as the reader has it', light: 'Light', dark: 'Dark' };

export default function ShareDialog({ onClose }: { onClose: () => void }): ReactNode {
  const field = useStore((state) => state.workspace.field);
  const [form, setForm] = useState<Form>('Link');
  const [theme, setTheme] = useState<Theme>('auto');
  const [disclosure, setDisclosure] = useState<Disclosure>({ revealed: [], keepUnreadable: false });
  const pictureTheme = form === 'Picture' ? theme : undefined;
  const { output, failure, current } = useAnswer('share', { field, site: siteAddress(), pictureTheme, ...disclosure });
  // What was made under other choices may hold what the user has just asked to mask.
  const ready = current ? output : undefined;
  const shown = failure ? undefined : form;
  return (
    <Dialog title="Share" onClose={onClose}>
      {failure ? <Paragraph className="error" text={failure} /> : <FormTabs selected={form} onSelect={setForm} />}
      {shown === 'Link' && <Link shared={ready} />}
      {shown === 'Picture' && <Picture shared={ready} theme={theme} onTheme={setTheme} />}
      {shown === 'Embed' && <Snippets shared={ready} />}
      {output && <Contents shared={output} disclosure={disclosure} onChange={setDisclosure} />}
    </Dialog>
  );
}

function FormTabs({ selected, onSelect }: { selected: Form; onSelect: (form: Form) => void }): ReactNode {
  function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
    const step = { ArrowLeft: FORMS.length - 1, ArrowRight: 1 }[key];
    if (step === undefined) return;
    const index = (FORMS.indexOf(selected) + step) % FORMS.length;
    onSelect(FORMS[index] as Form);
    (currentTarget.children[index] as HTMLElement).focus();
  }

  return (
    <div className="share-forms" role="tablist" aria-label="Share as" onKeyDown={onKeyDown}>
      {FORMS.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === selected}
          tabIndex={name === selected ? 0 : -1}
          onClick={() => onSelect(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

function Link({ shared }: { shared: Shared | undefined }): ReactNode {
  const link = shared ? siteAddress() + shared.fragment : '';
  return (
    <div className="stack">
      <div className="share-line">
        <input
          type="text"
          className="input code"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={({ target }) => target.select()}
        />
        <CopyButton look="primary" label="Copy link" text={link} />
      </div>
      <p className="muted">
        {shared ? `${count(link.length, 'character')}.` : 'Making the link…'} It all travels in the link itself, and no
        server stores it.{' '}
        {link.length > LONG_LINK && (
          <span className="warning">Some programs cut links this long; the file is safer. </span>
        )}
        {/^(?:127\.0\.0\.1|localhost)$/.test(location.hostname) &&
          'This address is your own computer’s: others open the link by pasting it into any SSA Explorer page.'}
      </p>
      <div className="inline">
        <Download label="Download YAML" text={shared?.yaml} name={`${shared?.name}.scenario.yaml`} />
        <CopyButton look="plain" label="Copy as Markdown" text={shared?.markdown} />
      </div>
    </div>
  );
}

interface PictureProps {
  shared: Shared | undefined;
  theme: Theme;
  onTheme: (theme: Theme) => void;
}

function Picture({ shared, theme, onTheme }: PictureProps): ReactNode {
  const picture = shared?.picture;
  return (
    <div className="stack">
      <div className="share-picture">
        {picture && <img alt="The folded panes" src={`data:image/svg+xml,${encodeURIComponent(picture)}`} />}
      </div>
      <div className="share-line">
        <select
          className="input"
          aria-label="Colours"
          value={theme}
          onChange={({ target }) => onTheme(target.value as Theme)}
        >
          {Object.entries(THEMES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
        <Download label="Download SVG" text={picture} name={`${shared?.name}.svg`} primary />
      </div>
    </div>
  );
}

/** The two ways to put the scenario into another page. */
function Snippets({ shared }: { shared: Shared | undefined }): ReactNode {
  const { address, step, release, object } = useStore((state) => state.workspace);
  const site = siteAddress();
  // An untouched example goes by its name, as long as it is at the step where it opens.
  const { view, steps = [] } = release.objects[object] ?? {};
  const opensHere = release.objects.length === 1 && step === (view?.step ?? steps.length);
  const example = opensHere ? /^#example=([\w-]+)$/.exec(address)?.[1] : undefined;
  const fragment = example ? address : shared?.fragment;
  const source = example ? `example="${example}"` : `src="${site}${fragment}"`;
  const script = `<script src="${new URL('ssa-explorer.js', site)}" defer></script>`;
  const frame = `<iframe src="${site}?embed${fragment}" title="SSA Explorer" width="100%" height="720" style="border: 0" loading="lazy"></iframe>`;
  return (
    <>
      <Snippet
        name="Element"
        about="Sizes itself, follows the page’s theme, and loads when scrolled into view."
        text={shared && `${script}\n<ssa-explorer ${source}></ssa-explorer>`}
      />
      <Snippet name="Frame" about="For pages that allow no scripts." text={shared && frame} />
    </>
  );
}

function Snippet({ name, about, text = '' }: { name: string; about: string; text: string | undefined }): ReactNode {
  return (
    <div className="stack">
      <div className="share-line">
        <p>
          <strong>{name}</strong> <span className="muted">{about}</span>
        </p>
        <CopyButton look="plain" label={`Copy ${name.toLowerCase()}`} text={text} />
      </div>
      <textarea className="input code" aria-label={`${name} snippet`} readOnly rows={2} value={text} />
    </div>
  );
}

interface DownloadProps {
  label: string;
  text: string | undefined;
  name: string;
  primary?: boolean;
}

function Download({ label, text, name, primary }: DownloadProps): ReactNode {
  function download(): void {
    const href = URL.createObjectURL(new Blob([text ?? '']));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
  return (
    <button type="button" className={primary ? 'button primary' : 'button'} disabled={!text} onClick={download}>
      {label}
    </button>
  );
}
