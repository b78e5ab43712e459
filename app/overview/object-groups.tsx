import { type ReactNode, useMemo, useState } from 'react';
import { count } from '../../core/explain/phrases.ts';
import { selectObject } from '../store/edit.ts';
import { Icon } from '../ui/icon.tsx';
import { LongList } from '../ui/long-list.tsx';
import { Paragraph } from '../ui/sentence.tsx';
import { VerdictIcon } from '../verdict/verdict.tsx';
import type { ListedObject, ObjectGroup, ReleaseOverview } from '../worker/overview-methods.ts';

export interface ObjectFilter {
  name?: string;
  kind?: string;
  manager?: string;
}

export interface Filtering {
  filter: ObjectFilter;
  onFilter: (change: ObjectFilter) => void;
}

function passes({ kind, namespace, name, managers }: ListedObject, filter: ObjectFilter): boolean {
  const words = (filter.name ?? '').toLowerCase().split(/\s+/);
  return (
    words.every((word) => `${kind} ${namespace}/${name}`.toLowerCase().includes(word)) &&
    (!filter.kind || kind === filter.kind) &&
    (!filter.manager || managers.includes(filter.manager))
  );
}

/** The objects in their groups, under the filters. */
export function ObjectGroups({ objects, groups, filter, onFilter }: ReleaseOverview & Filtering): ReactNode {
  const isFiltered = Object.values(filter).some(Boolean);
  const naming = useMemo(() => namingOf(objects), [objects]);
  const passing = groups
    .map((group) => ({
      ...group,
      items: group.items.filter(({ object }) => passes(objects[object] as ListedObject, filter)),
    }))
    .filter(({ items }) => items.length > 0);
  return (
    <nav className="objects" aria-label="Objects">
      <search className="filters">
        <label className="name-filter">
          <Icon name="search" />
          <input
            type="text"
            className="input"
            aria-label="Filter by name"
            placeholder="Filter by name"
            spellCheck={false}
            value={filter.name ?? ''}
            onChange={({ target }) => onFilter({ name: target.value })}
          />
        </label>
        <FilterChoice by="kind" filter={filter} onFilter={onFilter} values={objects.map(({ kind }) => kind)} />
        <FilterChoice
          by="manager"
          filter={filter}
          onFilter={onFilter}
          values={objects.flatMap(({ managers }) => managers)}
        />
      </search>
      {passing.length === 0 && <p className="muted no-objects">No object matches.</p>}
      <LongList items={passing} className="groups">
        {(group) => (
          <Group key={group.title + group.news} {...group} folded={group.folded && !isFiltered && passing.length > 1}>
            {(object) => <ObjectLink {...(objects[object] as ListedObject)} {...naming} object={object} />}
          </Group>
        )}
      </LongList>
    </nav>
  );
}

interface ChoiceProps extends Filtering {
  by: 'kind' | 'manager';
  values: readonly string[];
}

function FilterChoice({ by, filter, onFilter, values }: ChoiceProps): ReactNode {
  const choices = [...new Set([...values, filter[by]])].filter(Boolean).sort();
  return (
    <select
      className="input"
      aria-label={`Filter by ${by}`}
      value={filter[by] ?? ''}
      onChange={({ target }) => onFilter({ [by]: target.value })}
    >
      <option value="">Every {by}</option>
      {choices.map((value) => (
        <option key={value}>{value}</option>
      ))}
    </select>
  );
}

/** So many objects of a group show at first, so that the next group stays in sight. */
const FIRST_OBJECTS = 4;

function Group(props: ObjectGroup & { children: (object: number) => ReactNode }): ReactNode {
  const { title, news, folded, items, children, ...outcome } = props;
  const [all, setAll] = useState(false);
  const hasNotes = items.some(({ note }) => note !== undefined);
  const first = folded ? 0 : items.length > FIRST_OBJECTS + 2 && outcome.harm !== 'none' ? FIRST_OBJECTS : items.length;
  return (
    <section className={`group ${hasNotes ? 'with-notes' : ''}`}>
      <h2>
        <VerdictIcon verdict={outcome} /> {title}
      </h2>
      {news && <Paragraph text={news} />}
      <div className="group-objects">
        <LongList items={all ? items : items.slice(0, first)}>
          {({ object, note }) => (
            <>
              {children(object)}
              {note && <Paragraph text={note} />}
            </>
          )}
        </LongList>
        {first < items.length && (
          <button type="button" className="unfold" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? 'Fewer' : folded ? count(items.length, 'object') : `${items.length - first} more`}
            <Icon name={all ? 'up' : 'down'} />
          </button>
        )}
      </div>
    </section>
  );
}

interface Naming {
  prefix: string;
  showsNamespace: boolean;
}

function namingOf(objects: readonly ListedObject[]): Naming {
  const namespaces = new Set(objects.map(({ namespace }) => namespace).filter(Boolean));
  return {
    prefix: commonPrefix(objects.map(({ name }) => name)),
    showsNamespace: namespaces.size > 1,
  };
}

/** A shorter start hides nothing, and setting it back would only split the name. */
const SHORTEST_PREFIX = 20;

/** The longest run of whole words with which most of the names start. */
function commonPrefix(names: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const name of names) {
    for (const { index } of name.matchAll(/-/g)) {
      const prefix = name.slice(0, index + 1);
      counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    }
  }
  const common = [...counts]
    .filter(([{ length }, times]) => length >= SHORTEST_PREFIX && times > Math.max(2, names.length / 2))
    .map(([prefix]) => prefix);
  return common.sort().at(-1) ?? '';
}

/** A name is never cut. What most names share is set back, so that the eye finds the rest. */
function ObjectLink(props: ListedObject & Naming & { object: number }): ReactNode {
  const { object, step, kind, namespace, name, prefix, showsNamespace } = props;
  const shared = name.startsWith(prefix) && name !== prefix ? prefix : '';
  return (
    <button type="button" className="object" onClick={() => selectObject(object, step)}>
      <span className="muted">{kind}</span>{' '}
      <span>
        <span className="muted">
          {showsNamespace && namespace && `${namespace}/`}
          {shared}
        </span>
        <b>{name.slice(shared.length)}</b>
      </span>
    </button>
  );
}
