import { BookOpen } from 'lucide-react';
import { type ReactNode, use } from 'react';
import { Link } from 'react-router';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { useCall } from '../../../api/use-call.ts';
import { LoadingState } from '../../../ui/States.tsx';
import { Addresses, depotPathOf } from '../places/address.ts';
import { Document } from './document/Document.tsx';
import classes from './files.module.css';

interface Props {
  /** The depot path of a folder, or of a branch. */
  folder: string;
  v?: string;
  /** It is read again when this changes. */
  revision?: string;
}

/** A folder's README, or nothing if it has none. */
export function Readme({ folder, v, revision }: Props): ReactNode {
  const addressOf = use(Addresses);
  const { data, failure } = useCall('GET /readme', { query: { path: folder, v } }, revision);
  if (!data && !failure) return <LoadingState />;
  const readme = data?.readme;
  if (!readme) return null;
  const name = baseName(readme.place.path);
  return (
    <section className={classes.sheet} aria-label={name}>
      <div className={classes.sheetBar}>
        <Link to={addressOf(depotPathOf(readme.place), v)} className={classes.entry}>
          <BookOpen /> {name}
        </Link>
      </div>
      <Document {...readme} v={v} />
    </section>
  );
}
