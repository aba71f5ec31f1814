import { Spoiler, Title } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import {
  splitDescription,
  withoutJobLines,
} from '../../../../models/rules/reviews/descriptions.ts';
import { Markdown } from '../../../ui/markdown/Markdown.tsx';
import { PageTitle } from '../../../ui/Page.tsx';
import classes from './review.module.css';

const FOLDED_DESCRIPTION_PX = 120;

interface Props {
  /** Such as "Review 12". */
  name: string;
  description: string;
  /** Shown in place of the description's body. */
  content?: ReactNode;
  /** The line under the title. */
  facts: ReactNode;
  /** Beside the title. */
  menus?: ReactNode;
  /** Beside the description. */
  aside?: ReactNode;
  children?: ReactNode;
}

/** What a review or a change is: its title, its facts, and the rest of its description. */
export function Heading({
  name,
  description,
  content,
  facts,
  menus,
  aside,
  children,
}: Props): ReactNode {
  const { title, body } = splitDescription(description);
  const shownBody = withoutJobLines(body);
  const shownTitle = title || t('review.untitled');
  return (
    <header className={classes.heading}>
      <PageTitle title={`${name}: ${shownTitle}`} />
      <div className={classes.summary}>
        <div className={classes.title}>
          <Title order={1}>
            <bdi>{shownTitle}</bdi> <small>{name}</small>
          </Title>
          {menus && <div className={classes.menus}>{menus}</div>}
        </div>
        <div className={classes.facts} data-names-jobs={shownBody !== body || undefined}>
          {facts}
        </div>
        {(shownBody || content) && (
          <Spoiler
            maxHeight={FOLDED_DESCRIPTION_PX}
            showLabel={t('common.showMore')}
            hideLabel={t('common.showLess')}
            maw={760}
          >
            {content ?? <Markdown text={shownBody} />}
          </Spoiler>
        )}
        {children}
      </div>
      {aside}
    </header>
  );
}
