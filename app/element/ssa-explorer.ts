import type { FrameMessage, HostMessage } from '../embed/messages.ts';

const EMBED = new URL('./?embed', (document.currentScript as HTMLScriptElement).src);
/** The frame starts at the least, and only ever grows, so that the page around it stays still. */
const HEIGHT = { least: 520, most: 760 };
// The transition is there for its event, which tells when the host page's text colour changes.
const FRAME_STYLE = `display: block; width: 100%; height: ${HEIGHT.least}px; border: 0; transition: color 1ms`;
const HOST_STYLE = new CSSStyleSheet();
HOST_STYLE.replaceSync(':host { display: block } :host([hidden]) { display: none }');

/** `<ssa-explorer>`: the embedded view in a frame, loaded once it is scrolled near. */
class SsaExplorer extends HTMLElement {
  static observedAttributes = ['src', 'example', 'theme'];

  #root = this.attachShadow({ mode: 'open' });
  #frame = document.createElement('iframe');
  #loaded = false;
  #nearby = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      // No transition runs while the element is hidden, so the theme may have changed unseen.
      if (this.#loaded) this.#sendTheme();
      else this.#load();
    },
    { rootMargin: '300px' },
  );

  connectedCallback(): void {
    this.#root.adoptedStyleSheets = [HOST_STYLE];
    this.#replaceFrame();
    this.#nearby.observe(this);
    window.addEventListener('message', this.#receive);
  }

  disconnectedCallback(): void {
    this.#loaded = false;
    this.#nearby.disconnect();
    window.removeEventListener('message', this.#receive);
  }

  attributeChangedCallback(name: string): void {
    if (!this.#loaded) return;
    if (name === 'theme') this.#sendTheme();
    else this.#load();
  }

  /** A new frame, because pointing the old one elsewhere would add to the host page's history. */
  #replaceFrame(address?: string): void {
    this.#frame = document.createElement('iframe');
    this.#frame.title = this.getAttribute('aria-label') ?? 'SSA Explorer';
    this.#frame.style.cssText = FRAME_STYLE;
    this.#frame.addEventListener('transitionend', () => this.#sendTheme());
    if (address) this.#frame.src = address;
    this.#root.replaceChildren(this.#frame);
  }

  #load(): void {
    this.#loaded = true;
    this.#replaceFrame(EMBED.href + this.#fragment());
  }

  /** Empty where the scenario is a file or inline text. */
  #fragment(): string {
    const example = this.getAttribute('example');
    if (example) return `#example=${encodeURIComponent(example)}`;
    return this.getAttribute('src')?.match(/#(v\d+\.|example=).*/)?.[0] ?? '';
  }

  #receive = ({ source, origin, data }: MessageEvent<FrameMessage | undefined>): void => {
    if (source !== this.#frame.contentWindow || origin !== EMBED.origin) return;
    if (data?.type === 'ssa-explorer:height' && data.height > this.#frame.offsetHeight)
      this.#frame.style.height = `${Math.max(HEIGHT.least, Math.min(data.height, HEIGHT.most))}px`;
    if (data?.type !== 'ssa-explorer:ready') return;
    this.#sendTheme();
    if (!this.#fragment()) void this.#sendScenario();
  };

  /** The host page fetches its own file, since the frame may not talk to other origins. */
  async #sendScenario(): Promise<void> {
    const src = this.getAttribute('src');
    const frame = this.#frame;
    try {
      const response = src ? await fetch(src) : undefined;
      if (response && !response.ok) throw new Error(`status ${response.status}`);
      const text = (await response?.text()) ?? this.textContent ?? '';
      if (frame === this.#frame) this.#send({ type: 'ssa-explorer:scenario', text });
    } catch (error) {
      const textContent = `SSA Explorer could not load ${src}: ${(error as Error).message}`;
      frame.replaceWith(Object.assign(document.createElement('p'), { textContent }));
    }
  }

  #sendTheme(): void {
    const chosen = this.getAttribute('theme');
    this.#send({
      type: 'ssa-explorer:theme',
      theme: chosen === 'light' || chosen === 'dark' ? chosen : hostTheme(this),
    });
  }

  #send(message: HostMessage): void {
    if (this.#frame.src) this.#frame.contentWindow?.postMessage(message, EMBED.origin);
  }
}

/** Docs sites mark their theme in many ways, but in all of them light text means a dark page. */
function hostTheme(element: Element): 'light' | 'dark' {
  // Painting it reads any colour syntax.
  const canvas = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  canvas.fillStyle = getComputedStyle(element).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? 'dark' : 'light';
}

if (!customElements.get('ssa-explorer')) customElements.define('ssa-explorer', SsaExplorer);
