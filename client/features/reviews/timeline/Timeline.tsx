import { t } from 'i18next';
import { GitCommitHorizontal, type LucideIcon, MessageSquare, Upload } from 'lucide-react';
import { memo, type ReactNode, useEffect, useMemo } from 'react';
import { Link } from 'react-router';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { ActivityView } from '../../../../models/contracts/feeds/activity.ts';
import type { ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import { hashOfComment } from '../../../../models/rules/comments/comments.ts';
import { withoutJobLines } from '../../../../models/rules/reviews/descriptions.ts';
import { call } from '../../../api/call.ts';
import { nameOf, useNamesOf } from '../../../api/people.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { CommitId } from '../../../ui/GitNames.tsx';
import { usePages } from '../../../ui/lists/use-pages.ts';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { Name } from '../../../ui/people/Person.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { Time } from '../../../ui/Time.tsx';
import { useReviewComments } from '../../comments/common/use-comments.ts';
import { MARKS } from '../../feeds/activity/marks.ts';
import { Sentence } from '../../feeds/activity/Sentence.tsx';
import { type Entry, entriesOf } from './entries.ts';
import classes from './timeline.module.css';

/** Their text is a reason. For the others it only repeats the review's description. */
const WITH_REASON = ['dismissed an objection on', 'bypassed the branch rules for'];

interface LineProps {
  mark: readonly [LucideIcon, tone: string];
  time: number;
  text?: string;
  children: ReactNode;
}

function Line({ mark: [Icon, tone], time, text, children }: LineProps): ReactNode {
  return (
    <li className={classes.entry}>
      <Icon color={`var(--${tone})`} />
      <p>{children}</p>
      <Time at={time} />
      {text && (
        <div>
          <Markdown text={text} />
        </div>
      )}
    </li>
  );
}

function VersionLine({
  review,
  version,
}: {
  review: ReviewView;
  version: ReviewView['versions'][number];
}): ReactNode {
  const { rev, via, user, time, commit, difference } = version;
  useNamesOf([user]);
  const isCommit = via === 'commit';
  const path = `/reviews/${review.id}/v`;
  return (
    <Line mark={isCommit ? [GitCommitHorizontal, 'done'] : [Upload, 'info']} time={time}>
      <Link to={path + rev}>
        {isCommit ? t('review.asCommitted') : t('review.version', { version: rev })}
      </Link>
      {' · '}
      {t(`review.madeBy.${via}`, { name: nameOf(user) })} · <CommitId id={commit} />
      {rev > 1 && !isCommit && ' · '}
      {rev > 1 &&
        !isCommit &&
        (difference ? (
          <Link to={`${path}${rev - 1},${rev}`}>{t('review.showChanged')}</Link>
        ) : (
          t('timeline.sameChanges')
        ))}
    </Line>
  );
}

const CommentLine = memo(function CommentLine({ comment }: { comment: Comment }): ReactNode {
  const { user, time, body, erased, context } = comment;
  const place = context.line ? `${context.name}:${context.line}` : context.name;
  return (
    <Line
      mark={[MessageSquare, 'muted']}
      time={time}
      text={erased ? t(`comments.erase.${erased}.done`) : body}
    >
      <Name id={user} /> ·{' '}
      <Link to={{ hash: hashOfComment(comment) }}>
        {t(context.comment ? 'timeline.reply' : 'timeline.comment')}
      </Link>
      {place && <bdi> · {place}</bdi>}
    </Line>
  );
});

const ItemLine = memo(function ItemLine({ item }: { item: ActivityView }): ReactNode {
  const { action, time, user, behalfOf, details, description } = item;
  const hasReason = WITH_REASON.includes(action);
  return (
    <Line mark={MARKS[action]} time={time} text={hasReason ? description : undefined}>
      <Sentence
        item={{ ...item, ...details }}
        user={user && <Name id={user} />}
        author={behalfOf && <Name id={behalfOf} />}
        target={
          details.version
            ? t('timeline.version', { version: details.version })
            : t('timeline.review')
        }
      />
    </Line>
  );
});

function show(entry: Entry, review: ReviewView): ReactNode {
  if ('version' in entry)
    return <VersionLine key={entry.key} review={review} version={entry.version} />;
  if ('comment' in entry) return <CommentLine key={entry.key} comment={entry.comment} />;
  return <ItemLine key={entry.key} item={entry.item} />;
}

/** The whole description, then all that has happened. What happens next is added at the end. */
export function Timeline({ review }: { review: ReviewView }): ReactNode {
  const { id, versions, description } = review;
  const stream = `review-${id}`;
  const room = useRoom('stream', stream);
  const pages = usePages({
    key: ['activity', stream],
    fetchPage: async (last: ActivityView | undefined, max: number) =>
      (await call('GET /activity', { query: { stream, after: last?.id, max } })).activity,
    revision: room.snapshot,
  });
  // The oldest come first here, and last from the server.
  const { read, failure, loadMore } = pages;
  useEffect(() => {
    if (read?.hasMore && !failure) loadMore();
  }, [read, failure, loadMore]);

  const comments = useReviewComments(id);
  const live = room.data?.activity;
  const entries = useMemo(() => {
    const byId = new Map([...(read?.rows ?? []), ...(live ?? [])].map((item) => [item.id, item]));
    return entriesOf({ versions }, comments, [...byId.values()]);
  }, [versions, comments, read, live]);

  if (!read || read.hasMore) return <Unloaded of={{ data: null, failure, reload: loadMore }} />;
  return (
    <div className={classes.timeline}>
      <div className={classes.description}>
        <Markdown
          text={withoutJobLines(description)}
          importedInto={review.versions[0]?.imported && review.depot}
        />
      </div>
      <ol aria-label={t('timeline.title')}>{entries.map((entry) => show(entry, review))}</ol>
    </div>
  );
}
