import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { suggestionIn } from '../../../../models/rules/comments/suggestions.ts';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { ApplyButtons } from './ApplyButtons.tsx';
import classes from './suggestions.module.css';
import { useIsDropped } from './use-is-dropped.ts';

/** The lines past this many share a row, so that a huge block cannot stall the page. */
const MAX_ROWS = 500;

/** Lines of code, each in the element that says what happens to it. */
export function Rows({
  lines,
  as: Row,
}: {
  lines: readonly string[];
  as: 'del' | 'ins' | 'span';
}): ReactNode {
  const rows = lines.slice(0, MAX_ROWS);
  if (lines.length > MAX_ROWS) rows.push(lines.slice(MAX_ROWS).join('\n'));
  // biome-ignore lint/suspicious/noArrayIndexKey: lines repeat, and hold no state
  return rows.map((line, index) => <Row key={index}>{line}</Row>);
}

interface Props {
  text: string;
  /** The lines that it is about. Without them, a suggestion is only a block of code. */
  lines: readonly string[] | undefined;
  /** Absent while it is being written. */
  stored?: Comment;
}

export function Replacement({
  before,
  after,
}: Record<'before' | 'after', readonly string[]>): ReactNode {
  return (
    <pre className={classes.lines}>
      <Rows lines={before} as="del" />
      <Rows lines={after} as="ins" />
    </pre>
  );
}

export function AppliedIn({
  version,
  isDropped,
}: {
  version: number;
  isDropped?: boolean;
}): ReactNode {
  return (
    <span className={isDropped ? undefined : classes.applied}>
      {t(isDropped ? 'suggestions.dropped' : 'suggestions.applied', { version })}
    </span>
  );
}

export function Figure({
  status,
  children,
}: {
  status?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <figure className={classes.suggestion}>
      <figcaption>
        {t('suggestions.title')}
        {status}
      </figcaption>
      {children}
    </figure>
  );
}

/** A suggestion in a review, with what has become of it and what can be done with it. */
function Offered({
  review,
  comment,
  children,
}: {
  review: number;
  comment: Comment;
  children: ReactNode;
}): ReactNode {
  const { appliedIn: version } = comment;
  const isDropped = useIsDropped(review, comment);
  const status = version && <AppliedIn version={version} isDropped={isDropped} />;
  return (
    <Figure status={status}>
      {children}
      {(!version || isDropped) && <ApplyButtons review={review} comment={comment} />}
    </Figure>
  );
}

/** A comment's words, with its suggestion drawn as a diff. */
export function CommentBody({ text, lines, stored }: Props): ReactNode {
  const suggestion = lines && suggestionIn(text);
  const importedInto = (stored?.imported && stored.depot) || undefined;
  if (!suggestion) return <Markdown text={text} importedInto={importedInto} />;
  const review = stored?.context.review;
  const diff = <Replacement before={lines} after={suggestion.lines} />;
  return (
    <div>
      <Markdown text={suggestion.before} importedInto={importedInto} />
      {stored && review ? (
        <Offered review={review} comment={stored}>
          {diff}
        </Offered>
      ) : (
        <Figure>{diff}</Figure>
      )}
      <Markdown text={suggestion.after} importedInto={importedInto} />
    </div>
  );
}
