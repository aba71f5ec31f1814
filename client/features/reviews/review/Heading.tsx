import { Title } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { PageTitle } from '../../../ui/Page.tsx';
import classes from './layout.module.css';

/** A longer title takes two lines of smaller type. */
const LONG_TITLE = 40;

interface Props {
  /** Such as "Review 12". */
  name: string;
  description: string;
  mark?: ReactNode;
}

/** The title of a review or a change, in the bar that sticks. */
export function Heading({ name, description, mark }: Props): ReactNode {
  const title = splitDescription(description).title || t('review.untitled');
  return (
    <div className={classes.title}>
      <PageTitle title={`${name}: ${title}`} />
      {mark}
      <Title order={1} title={title} data-long={title.length > LONG_TITLE || undefined}>
        <bdi>{title}</bdi> <small>{name}</small>
      </Title>
    </div>
  );
}
