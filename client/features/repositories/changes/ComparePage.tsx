import { ActionIcon, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { ArrowLeftRight, GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { KEEP_FIRST_REPLY, useCall } from '../../../api/use-call.ts';
import { useQueryString } from '../../../ui/hooks/use-query-string.ts';
import lists from '../../../ui/lists/list-page.module.css';
import { Page } from '../../../ui/Page.tsx';
import { EmptyState, Unloaded } from '../../../ui/States.tsx';
import { DepotPicker, Picker, useBranches } from '../depots/Pickers.tsx';
import { PushHelp } from '../depots/PushHelp.tsx';
import { ComparisonView } from './ComparisonView.tsx';
import classes from './compare.module.css';

export function ComparePage(): ReactNode {
  const [params, edit] = useQueryString();
  const depots = useCall('GET /depots', {}).data?.depots ?? [];
  const depot = params.get('depot') || (depots.length === 1 ? depots[0]?.name : undefined);
  const base = params.get('base') || depots.find(({ name }) => name === depot)?.defaultBranch;
  const head = params.get('head') || undefined;

  const inDepot = depot ? { params: { name: depot } } : null;
  const tags = useCall('GET /depots/:name/tags', inDepot).data?.tags ?? [];
  const branches = useBranches(depot);
  const input =
    inDepot && head ? { ...inDepot, query: { base: params.get('base') ?? '', head } } : null;
  const comparison = useCall('GET /depots/:name/compare', input, null, KEEP_FIRST_REPLY);

  const tagNames = tags.map(({ name }) => `@${name}`).filter((name) => !branches.includes(name));
  const sides = [
    { group: t('compare.branches'), items: branches },
    { group: t('compare.tags'), items: tagNames },
  ];

  function sidePicker(side: 'base' | 'head', name: string | undefined): ReactNode {
    // A URL may name a tag without its `@`.
    const value = name && (branches.includes(name) || name.startsWith('@') ? name : `@${name}`);
    return (
      <Picker
        key={`${depot} ${side}`}
        className={classes.side}
        label={t(`compare.${side}`)}
        data={sides}
        disabled={!depot}
        value={value ?? null}
        onChange={(chosen) => edit({ depot, [side]: chosen ?? '' })}
      />
    );
  }

  return (
    <Page title={t('compare.title')}>
      <div className={lists.filters} style={{ alignItems: 'end' }}>
        <DepotPicker
          required
          value={depot}
          onChange={(name) => edit({ depot: name, base: '', head: '' })}
        />
        {sidePicker('base', base)}
        <Tooltip label={t('compare.swap')}>
          <ActionIcon
            size={32}
            aria-label={t('compare.swap')}
            disabled={!head}
            onClick={() => edit({ base: head, head: base })}
          >
            <ArrowLeftRight />
          </ActionIcon>
        </Tooltip>
        {sidePicker('head', head)}
      </div>
      {!input && (
        <EmptyState icon={GitCompareArrows} title={t('compare.choose')}>
          <p>{t('compare.orPush')}</p>
          <PushHelp key={depot} depot={depot} branch={branches.find((name) => name === base)} />
        </EmptyState>
      )}
      {input && !comparison.data && <Unloaded of={comparison} />}
      {depot && comparison.data && <ComparisonView depot={depot} comparison={comparison.data} />}
    </Page>
  );
}
