import { Anchor, Button, Group, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { call } from '../../../api/call.ts';
import { asFailure } from '../../../api/failure.ts';
import classes from './rules.module.css';

/** What a runner needs to fetch a commit and to report on it. */
const ARGUMENTS = ['review', 'cloneUrl', 'ref', 'commit', 'update'];
const BODY = JSON.stringify(Object.fromEntries(ARGUMENTS.map((name) => [name, `{${name}}`])));

/** Defines a test from a name and an address, without leaving the rule. */
export function NewTest({ onAdded }: { onAdded(id: number): void }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const form = useForm({ initialValues: { name: 'CI', url: '' } });

  async function add(): Promise<void> {
    const body = { ...form.values, body: BODY, encoding: 'json', shared: true } as const;
    try {
      const { testdefinitions } = await call('POST /testdefinitions', { body });
      for (const { id } of testdefinitions) onAdded(id);
      form.reset();
      setOpen(false);
    } catch (error) {
      const { fields, message } = asFailure(error);
      form.setErrors('name' in fields || 'url' in fields ? fields : { url: message });
    }
  }

  /** These fields stand inside the rules' form, which Enter would submit. */
  function addOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    void add();
  }

  if (!isOpen) {
    return (
      <Anchor
        component="button"
        type="button"
        size="sm"
        w="fit-content"
        onClick={() => setOpen(true)}
      >
        {t('branchRules.newTest.open')}
      </Anchor>
    );
  }
  return (
    <div className={classes.newTest}>
      <TextInput
        label={t('branchRules.newTest.name')}
        onKeyDown={addOnEnter}
        {...form.getInputProps('name')}
      />
      <TextInput
        label={t('branchRules.newTest.url')}
        description={t('branchRules.newTest.aboutUrl')}
        inputWrapperOrder={['label', 'input', 'description', 'error']}
        autoFocus
        onKeyDown={addOnEnter}
        {...form.getInputProps('url')}
      />
      {/* Keeps Save disabled, or the test would be lost without a word. */}
      <input required hidden />
      <Group gap="xs">
        <Button variant="default" disabled={form.values.url.trim() === ''} onClick={add}>
          {t('branchRules.newTest.add')}
        </Button>
        <Button variant="subtle" color="gray" onClick={() => setOpen(false)}>
          {t('branchRules.newTest.discard')}
        </Button>
      </Group>
    </div>
  );
}
