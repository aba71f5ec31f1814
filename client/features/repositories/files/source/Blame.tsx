import { type ReactNode, useMemo } from 'react';
import type {
  Annotation,
  ChangeSummary,
  Place,
} from '../../../../../models/contracts/repositories/files.ts';
import { type Loaded, useCall } from '../../../../api/use-call.ts';
import { Time } from '../../../../ui/Time.tsx';
import { depotPathOf, exactVersion } from '../../places/address.ts';
import { ChangeNumber } from '../../places/ChangeNumber.tsx';
import { Author, ChangeLink } from '../../places/Stamps.tsx';
import classes from './source.module.css';

/** The change that begins at a line, by the line's index. */
type Authors = ReadonlyMap<number, ChangeSummary | undefined>;

function authorsIn({ runs, changes }: Annotation): Authors {
  const stamps = new Map(changes.map((stamp) => [stamp.change, stamp]));
  const authors = new Map<number, ChangeSummary | undefined>();
  let index = 0;
  for (const { change, count } of runs) {
    authors.set(index, stamps.get(change ?? 0));
    index += count;
  }
  return authors;
}

export function useAuthors(place: Place | null): Loaded<Authors> {
  const query = place && { path: depotPathOf(place), v: exactVersion(place) };
  const { data, ...rest } = useCall('GET /annotations', query && { query });
  return { ...rest, data: useMemo(() => data && authorsIn(data), [data]) };
}

interface Props {
  authors: Authors | null;
  index: number;
}

export function Blame({ authors, index }: Props): ReactNode {
  const stamp = authors?.get(index);
  return (
    <div
      className={classes.blame}
      data-starts={authors?.has(index) || undefined}
      aria-busy={!authors}
    >
      {stamp && (
        <>
          <ChangeNumber {...stamp} />
          <span>
            <Author stamp={stamp} />
          </span>
          <ChangeLink stamp={stamp} />
          <Time at={stamp.time} />
        </>
      )}
    </div>
  );
}
