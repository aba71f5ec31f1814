import { Button, Group, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { usualRuleFor } from '../../../../models/rules/repositories/branch-rules.ts';
import { call } from '../../../api/call.ts';
import { useCall } from '../../../api/use-call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { BranchRuleFields, TagRuleFields } from './RuleFields.tsx';
import { nextKey, rulesFrom, ruleValuesOf, type Values, valuesOf } from './values.ts';

export function RulesDialog({ depot, onClose }: { depot: DepotView; onClose(): void }): ReactNode {
  const { name, defaultBranch } = depot;
  const [previous] = useState({ rules: depot.rules ?? [], tagRules: depot.tagRules ?? [] });
  const form = useForm({ initialValues: valuesOf(depot, defaultBranch) });
  const { rules, tagRules } = form.values;
  const listed = useCall('GET /depots/:name/branches', { params: { name } }).data?.branches ?? [];

  function addRule(): void {
    const rule = usualRuleFor(rules.length === 0 ? defaultBranch : '');
    form.insertListItem('rules', ruleValuesOf(rule, nextKey(rules)));
  }

  function addTagRule(): void {
    form.insertListItem('tagRules', { key: nextKey(tagRules), tag: '', movers: [] });
  }

  async function save(values: Values): Promise<void> {
    const body = { ...rulesFrom(values), previous };
    await call('PUT /depots/:name/rules', { params: { name }, body });
    onClose();
  }

  return (
    <Dialog title={t('branchRules.title', { name })} wide onClose={onClose}>
      <Form form={form} guarded action={t('common.save')} onSubmit={save} onCancel={onClose}>
        <Text size="sm" c="dimmed">
          {t('branchRules.about')}
        </Text>
        {rules.map(({ key }, index) => (
          <BranchRuleFields
            key={key}
            form={form}
            index={index}
            branches={listed.map((branch) => branch.name)}
          />
        ))}
        {tagRules.map(({ key }, index) => (
          <TagRuleFields key={key} form={form} index={index} />
        ))}
        <Group gap="xs">
          <Button variant="default" leftSection={<Plus />} onClick={addRule}>
            {t('branchRules.add')}
          </Button>
          <Button variant="default" leftSection={<Plus />} onClick={addTagRule}>
            {t('branchRules.addForTags')}
          </Button>
        </Group>
      </Form>
    </Dialog>
  );
}
