import { Button, SegmentedControl } from '@mantine/core';
import { t } from 'i18next';
import { Folder, GitCompareArrows, UserRound } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import { namesIn, splitAtBranch } from '../../../../models/rules/repositories/path-scope.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import { useVisit } from '../../../ui/hooks/use-visit.ts';
import { FilterInput } from '../../../ui/lists/FilterInput.tsx';
import classes from '../../../ui/lists/list-page.module.css';
import { Page } from '../../../ui/Page.tsx';
import { BranchPicker, DepotPicker, useBranches } from '../depots/Pickers.tsx';
import { changesPath } from '../frame/changes-address.ts';
import { DepotPage } from '../frame/DepotPage.tsx';
import { ChangeList } from './ChangeList.tsx';

const STATUSES: Change['status'][] = ['submitted', 'pending'];

interface Place {
  depot: string | undefined;
  branches: string[];
  within: { branch: string; path: string } | null;
  addressOf(depotPath: string): string;
}

function PathFields({ depot, branches, within, addressOf }: Place): ReactNode {
  const { search } = useLocation();
  const navigate = useNavigate();

  function goTo(...parts: (string | undefined)[]): void {
    void navigate({ pathname: addressOf(parts.join('/')), search });
  }

  return (
    <>
      <DepotPicker value={depot} onChange={goTo} />
      {depot && (
        <BranchPicker
          names={branches}
          value={within?.branch}
          onChange={(branch) => goTo(depot, branch, branch && within?.path)}
        />
      )}
      {within && (
        <FilterInput
          className={classes.wideField}
          label={t('changes.path')}
          leftSection={<Folder />}
          value={within.path}
          appliesOn="leave"
          onApply={(text) => goTo(depot, within.branch, text)}
        />
      )}
    </>
  );
}

function CompareButton({ depot, head }: { depot?: string; head?: string }): ReactNode {
  const search = new URLSearchParams({ ...(depot && { depot }), ...(head && { head }) }).toString();
  return (
    <Button
      component={Link}
      to={{ pathname: '/compare', search }}
      variant="default"
      leftSection={<GitCompareArrows />}
    >
      {t('compare.title')}
    </Button>
  );
}

interface Props {
  path: string;
  /** Keeps only this project's changes. */
  project?: string;
  /** Where the list of another path is. */
  addressOf?: Place['addressOf'];
}

/** The history of a depot path, or of every depot if the path is empty, under its filters. */
export function Changes({ path, project, addressOf = changesPath }: Props): ReactNode {
  const [params, edit] = useQueryString();
  const visit = useVisit();
  const [isRangeBad, setRangeBad] = useState(false);
  const [depot, ...names] = namesIn(path);
  const branches = useBranches(depot);
  const within = splitAtBranch(names, branches);
  const user = params.get('user') ?? '';
  const range = params.get('range') ?? '';
  const status: Change['status'] = params.get('status') === 'pending' ? 'pending' : 'submitted';
  const filter = useMemo(
    () => ({ path, project, user, range, status }),
    [path, project, user, range, status],
  );

  return (
    <>
      <search className={classes.filters}>
        <PathFields depot={depot} branches={branches} within={within} addressOf={addressOf} />
        <FilterInput
          className={classes.picker}
          label={t('changes.user')}
          leftSection={<UserRound />}
          value={user}
          appliesOn="leave"
          onApply={(text) => edit({ user: text })}
        />
        <FilterInput
          className={classes.rangeField}
          label={t('changes.range')}
          placeholder={t('changes.rangeHint')}
          error={isRangeBad}
          value={range}
          appliesOn="leave"
          onApply={(text) => edit({ range: text })}
        />
        <SegmentedControl
          size="xs"
          ml="auto"
          aria-label={t('changes.status')}
          data={STATUSES.map((value) => ({ value, label: t(`changes.statuses.${value}`) }))}
          value={status}
          onChange={(value) => edit({ status: value === 'submitted' ? '' : value })}
        />
      </search>
      <ChangeList
        key={visit}
        filter={filter}
        onClear={() => edit({ user: '', range: '' })}
        onRangeChecked={setRangeBad}
      />
    </>
  );
}

/** A depot's changes are a tab of its home. */
export function ChangesPage({ path }: { path: string }): ReactNode {
  const [depot, ...names] = namesIn(path);
  const head = splitAtBranch(names, useBranches(depot))?.branch;
  const actions = <CompareButton depot={depot} head={head} />;
  return depot === undefined ? (
    <Page title={t('changes.title')} actions={actions}>
      <Changes path={path} />
    </Page>
  ) : (
    <DepotPage name={depot} tab="commits" actions={actions}>
      <Changes path={path} />
    </DepotPage>
  );
}
