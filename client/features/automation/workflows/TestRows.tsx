import { Button, Input, NativeSelect, Select, Tooltip } from '@mantine/core';
import { t } from 'i18next';
import { Check, Pencil, Plus, Trash2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { WorkflowView } from '../../../../models/contracts/automation/workflows.ts';
import { IconButton } from '../../../ui/IconButton.tsx';
import { Problem } from '../../../ui/States.tsx';
import classes from '../automation.module.css';
import { useTestDefinitions } from '../use-automation.ts';

type Test = WorkflowView['tests'][number];
type Choice = Pick<Test, 'id' | 'name'>;

const EVENTS = ['onUpdate', 'onSubmit', 'onDemand'] as const;
const BLOCKS = ['nothing', 'approved'] as const;
const BLANK: Test = { id: 0, name: '', event: 'onSubmit', blocks: 'approved' };

interface EditorProps {
  /** The row as it was, which is also what is offered if its definition is no longer shared. */
  original: Test;
  choices: readonly Choice[];
  onAccept(test: Test): void;
  onCancel(): void;
}

function RowEditor({ original, choices, onAccept, onCancel }: EditorProps): ReactNode {
  const [test, setTest] = useState(original);
  const isListed = original === BLANK || choices.some(({ id }) => id === original.id);
  const offered = isListed ? choices : [original, ...choices];
  const choose = (value: string | null): void => {
    const { id, name } = offered.find((one) => String(one.id) === value) ?? test;
    setTest({ ...test, id, name });
  };
  return (
    <tr className={classes.edited}>
      <td>
        <Select
          size="xs"
          aria-label={t('workflows.tests.choose')}
          placeholder={t('workflows.tests.choose')}
          searchable
          nothingFoundMessage={t('filters.nothingFound')}
          data={offered.map(({ id, name }) => ({ value: String(id), label: name }))}
          value={test.name ? String(test.id) : null}
          onChange={choose}
        />
        {/* Keeps Save disabled, or the row would be lost without a word. */}
        <input required hidden />
      </td>
      <td data-label={t('workflows.tests.when')}>
        <NativeSelect
          size="xs"
          aria-label={t('workflows.tests.when')}
          data={EVENTS.map((value) => ({ value, label: t(`workflows.tests.events.${value}`) }))}
          value={test.event}
          onChange={({ target }) =>
            setTest({ ...test, event: EVENTS[target.selectedIndex] ?? test.event })
          }
        />
      </td>
      <td data-label={t('workflows.tests.blocks')}>
        <NativeSelect
          size="xs"
          aria-label={t('workflows.tests.blocks')}
          data={BLOCKS.map((value) => ({ value, label: t(`workflows.tests.blocking.${value}`) }))}
          value={test.blocks}
          onChange={({ target }) =>
            setTest({ ...test, blocks: BLOCKS[target.selectedIndex] ?? test.blocks })
          }
        />
      </td>
      <td>
        <IconButton
          label={t('workflows.tests.accept')}
          disabled={!test.name}
          onClick={() => onAccept(test)}
        >
          <Check />
        </IconButton>
        <IconButton label={t('workflows.tests.discard')} onClick={onCancel}>
          <X />
        </IconButton>
      </td>
    </tr>
  );
}

function Row({ test, children }: { test: Test; children: ReactNode }): ReactNode {
  return (
    <tr>
      <td>
        <bdi>{test.name}</bdi>
      </td>
      <td>{t(`workflows.tests.events.${test.event}`)}</td>
      <td>{t(`workflows.tests.blocking.${test.blocks}`)}</td>
      <td>{children}</td>
    </tr>
  );
}

interface Props {
  tests: readonly Test[];
  error: ReactNode;
  readOnly: boolean;
  onChange(tests: Test[]): void;
}

/** A workflow's tests, of which one at a time is edited. */
export function TestRows({ tests, error, readOnly, onChange }: Props): ReactNode {
  const { data, failure } = useTestDefinitions();
  const choices = data ?? [];
  const [edited, setEdited] = useState<Test | null>(null);
  const rows = edited === BLANK ? [...tests, BLANK] : tests;

  function replace(old: Test, ...accepted: Test[]): void {
    onChange(
      rows.flatMap((test) => (test === old ? accepted : test)).filter((test) => test !== BLANK),
    );
    setEdited(null);
  }

  function rowOf(test: Test, index: number): ReactNode {
    if (test === edited) {
      const onAccept = (accepted: Test): void => replace(test, accepted);
      return (
        <RowEditor
          key={index}
          original={test}
          choices={choices}
          onAccept={onAccept}
          onCancel={() => setEdited(null)}
        />
      );
    }
    return (
      <Row key={index} test={test}>
        {!readOnly && edited === null && (
          <>
            <IconButton label={t('workflows.tests.edit', test)} onClick={() => setEdited(test)}>
              <Pencil />
            </IconButton>
            <IconButton label={t('workflows.tests.remove', test)} onClick={() => replace(test)}>
              <Trash2 />
            </IconButton>
          </>
        )}
      </Row>
    );
  }

  return (
    <>
      {failure && <Problem>{t('workflows.tests.loadFailed')}</Problem>}
      {rows.length === 0 ? (
        <p>{t('workflows.tests.empty')}</p>
      ) : (
        <table className={classes.tests}>
          <thead>
            <tr>
              <th>{t('workflows.tests.title')}</th>
              <th>{t('workflows.tests.when')}</th>
              <th>{t('workflows.tests.blocks')}</th>
              <th aria-label={t('common.actions')} />
            </tr>
          </thead>
          <tbody>{rows.map(rowOf)}</tbody>
        </table>
      )}
      {tests.some(({ event, blocks }) => event === 'onSubmit' && blocks === 'approved') && (
        <p>{t('workflows.tests.cannotBlock')}</p>
      )}
      {error && <Input.Error>{error}</Input.Error>}
      {!readOnly && (
        <Tooltip label={t('workflows.tests.noneAvailable')} disabled={choices.length > 0}>
          <span className={classes.start}>
            <Button
              variant="default"
              leftSection={<Plus />}
              disabled={choices.length === 0 || edited !== null}
              onClick={() => setEdited(BLANK)}
            >
              {t('workflows.tests.add')}
            </Button>
          </span>
        </Tooltip>
      )}
    </>
  );
}
