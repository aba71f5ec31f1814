import { ActionIcon, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { Search } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { useLocation } from 'react-router';
import type { StateFilter } from '../../../../models/contracts/reviews/review-filters.ts';
import type { Transition } from '../../../../models/contracts/reviews/reviews.ts';
import { TAB_STATES } from '../../../../models/rules/reviews/review-filter.ts';
import type { EditQuery } from '../../../ui/hooks/use-query-string.ts';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import classes from '../../../ui/lists/list-page.module.css';
import { StateIcon } from '../../../ui/marks/StateMark.tsx';
import { BranchPicker, DepotPicker, useBranches } from '../../repositories/depots/Pickers.tsx';
import { LabelFilter } from '../labels/LabelFilter.tsx';
import { type ListQuery, listQuery } from './list-query.ts';
import { ProjectFilter } from './ProjectFilter.tsx';
import { UserFilter } from './UserFilter.tsx';
import type { ProjectChoice } from './use-project-filter.ts';

/** The most that the server searches for. */
const MAX_KEYWORDS_LENGTH = 200;

interface Props {
  query: ListQuery;
  edit: EditQuery;
  project: ProjectChoice;
}

function markOf(state: StateFilter): Transition {
  if (state === 'approved:isPending') return 'approved';
  return state === 'approved:notPending' ? 'approved:commit' : state;
}

function StateButtons({ query: { tab, state: pressed = [] }, edit }: Props): ReactNode {
  const otherTab = listQuery(useLocation().search, tab === 'opened' ? 'closed' : 'opened');

  function toggle(state: StateFilter): void {
    const others = pressed.filter((other) => other !== state);
    const toggled = pressed.includes(state) ? others : [...others, state];
    edit({ state: [...toggled, ...(otherTab.state ?? [])] });
  }

  return (
    <div className={classes.states}>
      {TAB_STATES[tab].map((state) => (
        <Tooltip key={state} label={t(`review.states.${markOf(state)}`)}>
          <ActionIcon
            variant="default"
            size={32}
            aria-label={t(`review.states.${markOf(state)}`)}
            aria-pressed={pressed.includes(state)}
            onClick={() => toggle(state)}
          >
            <StateIcon state={markOf(state)} />
          </ActionIcon>
        </Tooltip>
      ))}
    </div>
  );
}

function BranchFilter({ query: { depot, branch }, edit }: Props): ReactNode {
  const branches = useBranches(depot);
  return (
    <>
      <DepotPicker value={depot} onChange={(name) => edit({ depot: name, branch: '' })} />
      {(depot || branch) && (
        <BranchPicker names={branches} value={branch} onChange={(name) => edit({ branch: name })} />
      )}
    </>
  );
}

function KeywordFilter({ query: { keywords = '' }, edit }: Props): ReactNode {
  return (
    <FilterInput
      type="search"
      className={classes.wideField}
      label={t('reviews.search')}
      leftSection={<Search />}
      maxLength={MAX_KEYWORDS_LENGTH}
      value={keywords}
      appliesOn="pause"
      // Refining a search is not worth a step of history for each pause.
      onApply={(text) => edit({ keywords: text }, { replace: keywords !== '' })}
    />
  );
}

/** From left to right. */
const FILTERS: Record<string, ComponentType<Props>> = {
  StateButtons,
  UserFilter,
  ProjectFilter,
  BranchFilter,
  LabelFilter,
  KeywordFilter,
};

export function ReviewFilters(props: Props): ReactNode {
  return (
    <search className={classes.filters}>
      {Object.entries(FILTERS).map(([name, Filter]) => (
        <Filter key={name} {...props} />
      ))}
    </search>
  );
}
