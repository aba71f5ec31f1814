import { Button } from '@mantine/core';
import { t } from 'i18next';
import { CircleCheck, Lock, Trash2, TriangleAlert } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo, useSyncExternalStore } from 'react';
import { Link } from 'react-router';
import { useSnapshot } from 'valtio';
import type {
  EditEnding,
  EditedFile,
  SharedEdit,
} from '../../../../models/contracts/editing/edits.ts';
import {
  conflictsIn,
  hasMarkers,
  type Kept,
  MERGE_OPENING,
  resolution,
} from '../../../../models/rules/editing/conflict-markers.ts';
import { numberAndId } from '../../../../models/rules/repositories/commit-ids.ts';
import { useName } from '../../../api/people.ts';
import { useUser } from '../../../api/session.ts';
import { pageData } from '../../../api/stores.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { describeSize } from '../../comments/composer/Attachments.tsx';
import type { Mounted } from '../code/CodePane.tsx';
import marks from '../code/code.module.css';
import type { EditSession } from '../session/edit-session.ts';
import classes from './editor.module.css';
import { RecoverButton } from './RecoverButton.tsx';
import { useLiveText } from './use-conflicts.ts';

const ICONS = { good: CircleCheck, bad: TriangleAlert, muted: Trash2, locked: Lock };

interface BannerProps {
  tone: keyof typeof ICONS;
  text: string;
  children?: ReactNode;
}

function Banner({ tone, text, children }: BannerProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={classes.banner} data-tone={tone}>
      <Icon />
      <p>{text}</p>
      {children}
    </div>
  );
}

function Ending({ id, ending }: { id: string; ending: EditEnding }): ReactNode {
  const name = useName(ending.user) ?? ending.user;
  if (ending.action === 'discard') {
    return (
      <Banner tone="muted" text={t('editor.ending.discard', { name })}>
        <RecoverButton id={id} action="restore" />
      </Banner>
    );
  }

  const { action, review = 0, version = 0 } = ending;
  const change = numberAndId(ending.change, ending.commit);
  const text = t(`editor.ending.${review ? 'version' : action}`, { name, change, review, version });
  return (
    <Banner tone="good" text={text}>
      <Button component={Link} to={review ? `/reviews/${review}` : `/changes/${ending.change}`}>
        {t(review ? 'editor.ending.openReview' : 'editor.ending.openChange')}
      </Button>
    </Banner>
  );
}

/** Says how the edit ended, and lists changes that arrived too late to be saved. */
export function EditNotice({ edit: { id, ending, late } }: { edit: SharedEdit }): ReactNode {
  const files = late.map(({ path }) => path).join(', ');
  return (
    <div role="status">
      {ending && <Ending id={id} ending={ending} />}
      {late.length > 0 && (
        <Banner tone="bad" text={t('editor.recover.late', { files })}>
          <RecoverButton id={id} action="openLate" />
        </Banner>
      )}
    </div>
  );
}

function download(text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/plain' }));
  Object.assign(document.createElement('a'), { href, download: 'pasted.txt' }).click();
  URL.revokeObjectURL(href);
}

/** Typing that is too large to be shared stays with its typist. */
export function SizeNotice({ session }: { session: EditSession }): ReactNode {
  const { link, refused } = useSnapshot(session.state);
  const size = describeSize(refused?.limit ?? pageData().config.limits.editor_bytes);

  function dismiss(): void {
    session.state.refused = null;
  }

  return (
    <div aria-live="assertive">
      {refused && (
        <Banner tone="bad" text={t('editor.size.refused', { size })}>
          <Button variant="default" onClick={() => download(refused.text)}>
            {t('editor.size.download')}
          </Button>
          <Button variant="default" onClick={dismiss}>
            {t('common.dismiss')}
          </Button>
        </Banner>
      )}
      {link === 'tooLarge' && (
        <Banner tone="bad" text={t('editor.size.unshared', { size })}>
          {/* A new page loads the document without the deleted text that undo holds on to. */}
          <Button variant="default" onClick={() => location.reload()}>
            {t('common.retry')}
          </Button>
        </Banner>
      )}
    </div>
  );
}

/** Each partner's own pastes are held to the limit, but those that were made offline can add up. */
function OverLimit({ bound: { text } }: Mounted): ReactNode {
  const limit = pageData().config.limits.editor_bytes;
  const subscribe = useCallback(
    (onChange: () => void) => {
      text.observe(onChange);
      return (): void => text.unobserve(onChange);
    },
    [text],
  );
  const isOver = useSyncExternalStore(subscribe, () => text.length > limit);
  return (
    isOver && <Banner tone="bad" text={t('editor.size.over', { size: describeSize(limit) })} />
  );
}

function HeldBy({ user }: { user: string }): ReactNode {
  const name = useName(user) ?? user;
  return <Banner tone="locked" text={t('editor.files.locked', { name })} />;
}

/** Someone else's Git LFS lock, on the file's path or on the one that it is renamed from. */
function LockNotice({ depot, file }: { depot: string; file: EditedFile }): ReactNode {
  const me = useUser()?.id;
  const paths = [file.path, file.original?.path].map((path) => path?.normalize('NFC'));
  const locks = useRoom('locks', depot).data?.locks;
  const lock = locks?.find(({ path, user }) => user !== me && paths.includes(path));
  return lock && <HeldBy user={lock.user} />;
}

/** Its buttons act on the conflict at the caret or, failing that, the next. */
function Conflicts({ code, bound }: Mounted): ReactNode {
  const text = useLiveText(bound.text);
  const conflicts = useMemo(() => conflictsIn(text), [text]);

  useEffect(() => {
    const options = { isWholeLine: true, className: marks.conflict };
    const tinted = code.createDecorationsCollection(
      conflicts.map(({ start, end }) => ({ range: bound.rangeOf(start, end - 1), options })),
    );
    return (): void => tinted.clear();
  }, [code, bound, conflicts]);

  function act(keep?: Kept): void {
    const position = code.getPosition();
    const caret = position ? bound.model.getOffsetAt(position) : 0;
    const conflict = conflicts.find(({ end }) => end > caret) ?? conflicts[0];
    if (!conflict) return;
    const range = bound.rangeOf(conflict.start, conflict.end);
    if (keep) bound.rewrite(resolution(conflict, keep));
    code.setPosition(range.getStartPosition());
    code.revealLineInCenterIfOutsideViewport(range.startLineNumber);
    code.focus();
  }

  if (conflicts.length === 0) {
    return hasMarkers(text) && <Banner tone="bad" text={t('editor.clash.markers')} />;
  }
  const source = conflicts.some(({ opening }) => opening === MERGE_OPENING)
    ? 'resolution'
    : 'clash';
  return (
    <Banner tone="bad" text={t(`editor.${source}.lines`, { count: conflicts.length })}>
      <Button variant="default" onClick={() => act()}>
        {t('editor.clash.show')}
      </Button>
      {(['ours', 'theirs', 'both'] as const).map((keep) => (
        <Button key={keep} variant="default" onClick={() => act(keep)}>
          {t(`editor.${source}.keep.${keep}`)}
        </Button>
      ))}
    </Banner>
  );
}

interface FileProps {
  depot: string;
  file: EditedFile;
  mounted: Mounted | null;
}

export function FileNotice({ depot, file, mounted }: FileProps): ReactNode {
  const clash = file.deleted ? null : file.clash;
  return (
    <div role="status">
      <LockNotice depot={depot} file={file} />
      {file.deleted && <Banner tone="muted" text={t('editor.files.isDeleted')} />}
      {clash && clash !== 'lines' && <Banner tone="bad" text={t(`editor.clash.${clash}`)} />}
      {mounted && <OverLimit {...mounted} />}
      {clash && mounted && <Conflicts {...mounted} />}
    </div>
  );
}
