import { t } from 'i18next';
import { FileText, FolderKanban, GitCommitHorizontal, MessageSquare, Ticket } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { ResultKind, SearchResult } from '../../../../models/contracts/feeds/search.ts';
import { jobId } from '../../../../models/rules/jobs/jobs.ts';
import { shortId } from '../../../../models/rules/repositories/commit-ids.ts';
import { parseTopic } from '../../../../models/rules/rooms.ts';
import { StateIcon, shownState } from '../../../ui/marks/StateMark.tsx';
import { Avatar, Initials, Name } from '../../../ui/people/Person.tsx';

/** A row of the palette. */
export interface Item {
  key: string;
  group: ResultKind | 'page' | 'command' | 'code' | 'more';
  icon: ReactNode;
  title: string;
  detail?: string;
  /** Stands at the row's end. */
  note?: ReactNode;
  /** Finds a command, beside its title. */
  keywords?: string;
  run(): void;
}

function iconOf({ kind, id, title, review }: SearchResult): ReactNode {
  switch (kind) {
    case 'review':
      return review && <StateIcon state={shownState(review)} />;
    case 'change':
    case 'commit':
      return <GitCommitHorizontal />;
    case 'job':
      return <Ticket />;
    case 'project':
      return <FolderKanban />;
    case 'user':
      return <Avatar id={id} />;
    case 'group':
      return <Initials id={id} name={title} isGroup />;
    case 'file':
      return <FileText />;
    case 'comment':
      return <MessageSquare />;
  }
}

function placeOf({ kind, id, detail, commit }: SearchResult): string | null {
  if (kind === 'commit') return shortId(id);
  if (commit) return `${shortId(commit)} #${id}`;
  if (kind === 'review' || kind === 'change') return `#${id}`;
  if (kind === 'job') return id;
  if (kind === 'user') return `@${id}`;
  if (kind !== 'comment') return null;
  const topic = parseTopic(detail as Topic);
  if (topic.kind === 'job') return jobId(topic.id);
  return t(topic.kind === 'review' ? 'palette.onReview' : 'palette.onChange', { id: topic.id });
}

export function itemOf(result: SearchResult, go: (url: string) => void): Item {
  const { kind, id, url, title, detail, user } = result;
  return {
    key: `${kind} ${id}`,
    group: kind,
    icon: iconOf(result),
    title,
    detail: kind === 'comment' ? '' : detail,
    note: (
      <>
        {user && <Name id={user} />}
        <span>{placeOf(result)}</span>
      </>
    ),
    run: () => go(url),
  };
}
