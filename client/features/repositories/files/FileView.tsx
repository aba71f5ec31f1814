import { Button, SegmentedControl } from '@mantine/core';
import { t } from 'i18next';
import { Download, FileArchive, TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { FilePage } from '../../../../models/contracts/repositories/files.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { textOf } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import { linesOf, parseLineSpan } from '../../../../models/rules/repositories/diffs/line-spans.ts';
import { urlOf } from '../../../api/call.ts';
import { EncodingChoice } from '../../../diff/EncodingChoice.tsx';
import { sizeInLfs } from '../../../diff/state/contents.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { EmptyState } from '../../../ui/States.tsx';
import { EditFile } from '../../editing/editor/EditFile.tsx';
import { useDepot } from '../frame/use-depot.ts';
import { LockNote } from '../locks/LockNote.tsx';
import { depotPathOf, rawPath } from '../places/address.ts';
import { factsOf, notesOf, previewKindOf } from './file-facts.ts';
import classes from './files.module.css';
import { Preview } from './Preview.tsx';
import { FindBox, useFind } from './source/Find.tsx';
import { Source } from './source/Source.tsx';

const BIDI_CONTROL = /[\u202A-\u202E\u2066-\u2069]/;

type Mode = 'preview' | 'source' | 'annotate';

/** The mode is in the URL. A link to a line asks for the source by itself. */
function useMode(offered: Mode[]): [mode: Mode | undefined, choose: (mode: string) => void] {
  const [params] = useQueryString();
  const { hash } = useLocation();
  const navigate = useNavigate();
  const span = parseLineSpan(hash);
  const asked = offered.findLast((mode) => params.has(mode) || (mode === 'source' && span));

  function choose(mode: string): void {
    for (const other of offered) params.delete(other);
    if (mode !== offered[0]) params.set(mode, 'true');
    const target = { search: params.toString(), hash: span && mode !== 'preview' ? hash : '' };
    void navigate(target, { preventScrollReset: true });
  }
  return [asked ?? offered[0], choose];
}

function NotShown({ format }: { format: 'binary' | 'tooLarge' }): ReactNode {
  const [params, edit] = useQueryString();
  return (
    <EmptyState icon={FileArchive} title={t(`diff.notes.${format}`)}>
      {format === 'tooLarge' && !params.has('large') && (
        <Button variant="default" onClick={() => edit({ large: 'true' }, { replace: true })}>
          {t('files.showLarge')}
        </Button>
      )}
    </EmptyState>
  );
}

export function FileView({ page, v }: { page: FilePage; v: string | undefined }): ReactNode {
  const { place, entry, content, deleted } = page;
  const isText = content?.format === 'text' && sizeInLfs(content) === null;
  const text = isText ? textOf(content) : '';
  const lines = useMemo(() => linesOf(text), [text]);
  const reorders = useMemo(() => BIDI_CONTROL.test(text), [text]);
  const find = useFind(lines);
  const preview = previewKindOf(page);
  const isInGit = !deleted && !content?.lfs;
  const offered = [preview && 'preview', text && 'source', text && isInGit && 'annotate'];
  const modes = offered.filter(Boolean) as Mode[];
  const [mode, choose] = useMode(modes);

  const depotFile = depotPathOf(place);
  const canWrite = useDepot(place.depot).data?.canWrite;
  // The editor has its own size limit, so a file too large to show here may still be editable.
  const mayBeText = isText || (content?.format === 'tooLarge' && !preview);
  const isEditable = mayBeText && place.isHead && isInGit && entry.kind !== 'symlink';
  const url = urlOf('GET /depots/:name/contents/:id', {
    params: { name: place.depot, id: entry.id },
    query: { filename: baseName(place.path) },
  });
  const showsLines = mode === 'source' || mode === 'annotate';

  return (
    <section className={classes.sheet} aria-label={baseName(place.path)}>
      <div className={classes.sheetBar} data-sticky>
        {modes.length > 1 && (
          <SegmentedControl
            size="xs"
            aria-label={t('files.modes.label')}
            data={modes.map((value) => ({ value, label: t(`files.modes.${value}`) }))}
            value={mode}
            onChange={choose}
          />
        )}
        <span>{factsOf(page, isText ? lines.length : null).join(' · ')}</span>
        <EncodingChoice depot={place.depot} of={[content]} />
        <LockNote place={place} />
        <div className={classes.tools}>
          {showsLines && <FindBox find={find} />}
          {content && !deleted && (
            <Button component="a" variant="default" href={rawPath(depotFile, v)}>
              {t('files.raw')}
            </Button>
          )}
          {content && (
            <Button component="a" variant="default" leftSection={<Download />} href={url} download>
              {t('files.download')}
            </Button>
          )}
          {isEditable && canWrite && <EditFile depotFile={depotFile} />}
        </div>
      </div>
      {notesOf(page).map((note) => (
        <p key={note} className={classes.note}>
          {note}
        </p>
      ))}
      {reorders && (
        <p className={classes.note} data-warning>
          <TriangleAlert /> {t('diff.notes.bidi')}
        </p>
      )}
      {mode === 'preview' && preview && (
        <Preview key={entry.id} kind={preview} page={page} url={url} v={v} />
      )}
      {showsLines && (
        <Source
          place={place}
          text={text}
          lines={lines}
          annotated={mode === 'annotate'}
          find={find}
        />
      )}
      {!mode && content && content.format !== 'text' && <NotShown format={content.format} />}
    </section>
  );
}
