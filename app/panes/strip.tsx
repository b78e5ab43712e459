import { memo, type PointerEvent, type ReactNode, type RefObject, useEffect, useRef } from 'react';
import type { Layout } from '../../core/view/layout.ts';
import { ownerColour } from '../ui/owner-name.tsx';
import { goToLine } from './pane-store.ts';

/** The whole object from top to bottom, by owner, with its news and the part that is in sight. */
export function Strip({ layout, scroller }: { layout: Layout; scroller: RefObject<HTMLElement | null> }): ReactNode {
  const { lineCount, rows } = layout;
  const inSight = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const frame = scroller.current;
    if (!frame) return;
    function follow(): void {
      const { top, bottom } = (frame as HTMLElement).getBoundingClientRect();
      const boxes = [...(frame?.querySelector('.cells')?.querySelectorAll('[data-row], .under-fold') ?? [])];
      const visible = rows.filter((_, position) => {
        const box = boxes[position]?.getBoundingClientRect();
        return box && box.bottom > top && box.top < bottom;
      });
      const [first, last] = [visible[0], visible.at(-1)];
      const end = last ? last.line + (last.kind === 'fold' ? last.count : 1) : 0;
      inSight.current?.style.setProperty('--from', `${(100 * (first?.line ?? 0)) / lineCount}%`);
      inSight.current?.style.setProperty('--to', `${(100 * end) / lineCount}%`);
    }
    // An observer reports once it starts, after the browser has laid the rows out anyway.
    const observer = new ResizeObserver(follow);
    observer.observe(frame);
    frame.addEventListener('scroll', follow, { passive: true });
    return () => {
      observer.disconnect();
      frame.removeEventListener('scroll', follow);
    };
  }, [rows, lineCount, scroller]);

  function onPointerDown({ currentTarget, clientY }: PointerEvent): void {
    const { top, height } = currentTarget.getBoundingClientRect();
    goToLine(Math.min(lineCount - 1, Math.floor(((clientY - top) / height) * lineCount)));
  }

  return (
    <div className="strip" aria-hidden>
      {lineCount > 0 && (
        <div
          className="strip-track"
          title="The whole object, by owner. Click to go there."
          onPointerDown={onPointerDown}
        >
          <Bands strip={layout.strip} owners={layout.owners} />
          <div ref={inSight} className="strip-sight" />
        </div>
      )}
    </div>
  );
}

const Bands = memo(function Bands({ strip, owners }: Pick<Layout, 'strip' | 'owners'>): ReactNode {
  return strip.map(({ line, count, owner = -1, news }) => {
    const colour = owners[owner]?.colour;
    const background = colour === undefined ? undefined : ownerColour(colour);
    return <i key={line} data-news={news} style={{ flexGrow: count, background }} />;
  });
});
