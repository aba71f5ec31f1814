import { Anchor } from '@mantine/core';
import i18next, { t } from 'i18next';
import { Lock, ShieldHalf } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BranchRule } from '../../../../models/contracts/repositories/branch-rules.ts';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { matchesName } from '../../../../models/rules/repositories/branch-rules.ts';
import { useUser } from '../../../api/session.ts';
import { RulesDialog } from './RulesDialog.tsx';

function describe({ branch, approvals, tests, owners, resolved }: BranchRule): string {
  const needs = [
    t('branchRules.needs.review'),
    ...(approvals > 0 ? [t('branchRules.needs.approvals', { count: approvals })] : []),
    ...(tests.length > 0 ? [t('branchRules.needs.tests', { count: tests.length })] : []),
    ...(owners ? [t('branchRules.needs.owners')] : []),
    ...(resolved ? [t('branchRules.needs.resolved')] : []),
  ];
  const list = new Intl.ListFormat(i18next.language).format(needs);
  return t('branchRules.needs.sentence', { branch, list });
}

/** What guards each of a depot's branches. Only a rule gets the padlock. */
export function Guards({ depot }: { depot: DepotView }): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const { rules = [], protectedBranches, defaultBranch } = depot;
  const isOffered = useUser()?.isAdmin && depot.rules === undefined && !depot.archived;
  const unruled = protectedBranches.filter((name) =>
    rules.every(({ branch }) => !matchesName(branch, name)),
  );
  return (
    <>
      {rules.map((rule) => (
        <span key={rule.branch}>
          <Lock aria-hidden /> {describe(rule)}
        </span>
      ))}
      {unruled.length > 0 && (
        <span>
          <ShieldHalf aria-hidden /> {t('branchRules.protected', { branches: unruled.join(', ') })}
        </span>
      )}
      {isOffered && (
        <Anchor component="button" inherit onClick={() => setEditing(true)}>
          {t('branchRules.offer', { branch: defaultBranch })}
        </Anchor>
      )}
      {isEditing && <RulesDialog depot={depot} onClose={() => setEditing(false)} />}
    </>
  );
}
