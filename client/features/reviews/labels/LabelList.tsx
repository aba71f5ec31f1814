import { Popover, UnstyledButton } from '@mantine/core';
import { t } from 'i18next';
import type { CSSProperties, ReactNode } from 'react';
import { Link, type To, useLocation } from 'react-router';
import type { ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import { labelKey } from '../../../../models/rules/reviews/labels.ts';
import { tabOf } from '../../../../models/rules/reviews/reviews.ts';
import classes from './labels.module.css';

/** More than these would leave too little room for each. */
const MAX_SHOWN = 2;

/** In OKLCH. They leave out honey, which means "you". */
const HUES = [25, 130, 165, 205, 255, 295, 340];

export function colourOf(label: string): CSSProperties {
  const sum = [...labelKey(label)].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return { '--hue': HUES[sum % HUES.length] } as CSSProperties;
}

/** In a list, a label is added to the filters. Elsewhere it opens the tab that has its review. */
function useListOf(review: ReviewSummary, label: string): To {
  const { pathname, search, hash } = useLocation();
  const isInList = /\/reviews\/?$/.test(pathname);
  const params = new URLSearchParams(isInList ? search : '');
  params.set('label', label);
  if (isInList) return { pathname, search: `${params}`, hash };
  return `/reviews?${params}${tabOf(review) === 'closed' ? '#closed' : ''}`;
}

function Label({ review, name }: { review: ReviewSummary; name: string }): ReactNode {
  return (
    <Link
      to={useListOf(review, name)}
      className={classes.label}
      style={colourOf(name)}
      title={name}
      dir="auto"
    >
      {name}
    </Link>
  );
}

export function LabelList({ review }: { review: ReviewSummary }): ReactNode {
  const all = review.labels.map((name) => <Label key={name} review={review} name={name} />);
  const rest = all.slice(MAX_SHOWN);
  return (
    <div className={classes.labels}>
      {all.slice(0, MAX_SHOWN)}
      {rest.length > 0 && (
        <Popover shadow="md" trapFocus returnFocus>
          <Popover.Target>
            <UnstyledButton
              className={classes.more}
              aria-label={t('labels.more', { count: rest.length })}
            >
              +{rest.length}
            </UnstyledButton>
          </Popover.Target>
          <Popover.Dropdown p="xs">
            <div className={classes.all}>{rest}</div>
          </Popover.Dropdown>
        </Popover>
      )}
    </div>
  );
}
