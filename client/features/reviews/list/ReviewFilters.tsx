import { Button } from '@mantine/core';
import { t } from 'i18next';
import type { ComponentType, ReactNode } from 'react';
import type { StateFilter } from '../../../../models/contracts/reviews/review-filters.ts';
import type { Transition } from '../../../../models/contracts/reviews/reviews.ts';
import { TAB_STATES } from '../../../../models/rules/reviews/review-filter.ts';
import type { EditQuery } from '../../../ui/hooks/use-query-string.ts';
import classes from '../../../ui/lists/list-page.module.css';
import { StateIcon } from '../../../ui/marks/StateMark.tsx';
import { BranchPicker, DepotPicker, useBranches } from '../../repositories/depots/Pickers.tsx';
import { LabelFilter } from '../labels/LabelFilter.tsx';
import type { ListQuery } from './list-query.ts';
import { ProjectFilter } from './ProjectFilter.tsx';
import { SearchField } from './SearchField.tsx';
import { UserFilter } from './UserFilter.tsx';
import type { ProjectChoice } from './use-project-filter.ts';

interface Props {
  /** What the controls have set, without the operators of the search. */
  query: ListQuery;
  otherTab: ListQuery;
  edit: EditQuery;
  project: ProjectChoice;
  isDepotFixed: boolean;
}

function markOf(state: StateFilter): Transition {
  if (state === 'approved:isPending') return 'approved';
  return state === 'approved:notPending' ? 'approved:commit' : state;
}

function StateButtons({ query: { tab, state: pressed = [] }, otherTab, edit }: Props): ReactNode {
  function toggle(state: StateFilter): void {
    const others = pressed.filter((other) => other !== state);
    const toggled = pressed.includes(state) ? others : [...others, state];
    edit({ state: [...toggled, ...(otherTab.state ?? [])] });
  }

  return (
    <div className={classes.states}>
      {TAB_STATES[tab].map((state) => (
        <Button
          key={state}
          variant="default"
          leftSection={<StateIcon state={markOf(state)} />}
          aria-pressed={pressed.includes(state)}
          onClick={() => toggle(state)}
        >
          {t(`review.states.${markOf(state)}`)}
        </Button>
      ))}
    </div>
  );
}

function BranchFilter({ query: { depot, branch }, isDepotFixed, edit }: Props): ReactNode {
  const branches = useBranches(depot);
  return (
    <>
      {!isDepotFixed && (
        <DepotPicker value={depot} onChange={(name) => edit({ depot: name, branch: '' })} />
      )}
      {(depot || branch) && (
        <BranchPicker names={branches} value={branch} onChange={(name) => edit({ branch: name })} />
      )}
    </>
  );
}

/** From left to right. */
const FILTERS: Record<string, ComponentType<Props>> = {
  StateButtons,
  UserFilter,
  ProjectFilter,
  BranchFilter,
  LabelFilter,
  SearchField,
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
