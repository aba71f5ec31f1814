import { Title } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { PageTitle } from '../../../ui/Page.tsx';
import classes from './layout.module.css';

/** A longer title takes two lines of smaller type. */
const LONG_TITLE = 24;

/** From these lengths, the bar's two lines may not hold it on a laptop, and on a wide screen. */
const CUT_TITLE = 44;
const CUT_WIDE_TITLE = 120;

export interface HeadingProps {
  /** Such as "Review 12". */
  name: string;
  description: string;
  mark?: ReactNode;
}

function titleOf(description: string): { title: string; length: number } {
  const title = splitDescription(description).title || t('review.untitled');
  // East Asian characters are twice as wide.
  return { title, length: title.replace(/[\u2e80-\uffff]/g, '..').length };
}

/** The title of a review or a change, in the bar that sticks. */
export function Heading({ name, description, mark }: HeadingProps): ReactNode {
  const { title, length } = titleOf(description);
  return (
    <div className={classes.title}>
      <PageTitle title={`${name}: ${title}`} />
      {mark}
      <Title order={1} title={title} data-long={length > LONG_TITLE || undefined}>
        <bdi>{title}</bdi> <small>{name}</small>
      </Title>
    </div>
  );
}

/** A title that the bar may have cut. CSS draws it, so that it is in the page's text only once. */
export function WholeTitle({ name, description, mark }: HeadingProps): ReactNode {
  const { title, length } = titleOf(description);
  if (length <= CUT_TITLE) return null;
  return (
    <div
      className={classes.wholeTitle}
      data-long={length > CUT_WIDE_TITLE || undefined}
      aria-hidden
    >
      {mark}
      <p data-title={title} data-name={name} dir="auto" />
    </div>
  );
}
