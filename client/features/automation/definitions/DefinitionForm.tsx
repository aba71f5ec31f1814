import { Checkbox, Group, NumberInput, Radio, Textarea, TextInput } from '@mantine/core';
import { type UseFormReturnType, useForm } from '@mantine/form';
import { t } from 'i18next';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import type {
  BodyEncoding,
  TestDefinitionInput,
  TestDefinitionView,
} from '../../../../models/contracts/automation/test-definitions.ts';
import { TEST_ARGUMENTS } from '../../../../models/rules/automation/call-templates.ts';
import { call } from '../../../api/call.ts';
import { useUser } from '../../../api/session.ts';
import { HeaderFields, type HeaderValues } from '../../../ui/HeaderFields.tsx';
import { Problem } from '../../../ui/States.tsx';
import { TryIt } from '../../../ui/TryIt.tsx';
import classes from '../automation.module.css';
import { Panel } from '../Panel.tsx';
import { ShareableForm, type SharedValues, sharedValues } from '../ShareableForm.tsx';
import { useWorkflows } from '../use-automation.ts';

const ENCODINGS = ['url', 'json', 'xml'] as const;

interface Values extends SharedValues {
  url: string;
  body: string;
  encoding: BodyEncoding;
  /** Empty for the default. */
  timeout: number | string;
  iterate: boolean;
  headers: HeaderValues[];
}

function valuesOf(definition: TestDefinitionView | undefined, maker: string): Values {
  const {
    url = '',
    body = '',
    encoding = 'url',
    timeout,
    iterate = true,
    headers = {},
  } = definition ?? {};
  return {
    ...sharedValues(definition, maker),
    url,
    body,
    encoding,
    timeout: timeout || '',
    iterate,
    headers: Object.entries<string>(headers).map(([name, value]) => ({ key: name, name, value })),
  };
}

function inputOf(values: Values): TestDefinitionInput {
  return { ...values, timeout: Number(values.timeout) };
}

function Arguments(): ReactNode {
  return (
    <details className={classes.arguments}>
      <summary>{t('definitions.argumentsTitle')}</summary>
      <dl>
        {TEST_ARGUMENTS.map((name) => (
          <Fragment key={name}>
            <dt>
              <code>{`{${name}}`}</code>
            </dt>
            <dd>{t(`definitions.arguments.${name}`)}</dd>
          </Fragment>
        ))}
      </dl>
    </details>
  );
}

function CallFields({ form }: { form: UseFormReturnType<Values> }): ReactNode {
  const code = { classNames: { input: classes.code }, spellCheck: false };
  return (
    <Panel title={t('exchange.request')}>
      <TextInput
        label={t('definitions.url')}
        placeholder={t('definitions.urlPlaceholder')}
        required
        {...code}
        {...form.getInputProps('url')}
      />
      <Textarea
        label={t('definitions.body')}
        description={t('definitions.aboutBody')}
        autosize
        minRows={2}
        {...code}
        {...form.getInputProps('body')}
      />
      <Arguments />
      <Group justify="space-between" align="start">
        <Radio.Group label={t('definitions.encoding')} {...form.getInputProps('encoding')}>
          <Group mt={8}>
            {ENCODINGS.map((value) => (
              <Radio key={value} value={value} label={t(`definitions.encodings.${value}`)} />
            ))}
          </Group>
        </Radio.Group>
        <NumberInput
          label={t('definitions.timeout')}
          placeholder="10"
          w={140}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          {...form.getInputProps('timeout')}
        />
      </Group>
      <Checkbox
        label={t('definitions.iterate')}
        {...form.getInputProps('iterate', { type: 'checkbox' })}
      />
      <HeaderFields form={form} />
      <TryIt
        disabled={form.values.url.trim() === ''}
        send={async () =>
          (await call('POST /testdefinitions/try', { body: inputOf(form.values) })).exchange
        }
      />
    </Panel>
  );
}

function AffectedWorkflows({ definition }: { definition: TestDefinitionView }): ReactNode {
  const { data, failure } = useWorkflows();
  const users = data?.filter(({ tests }) => tests.some(({ id }) => id === definition.id));
  return (
    <Panel title={t('definitions.affected')}>
      {failure && <Problem>{failure.message}</Problem>}
      {users?.map(({ id, name }) => (
        <Link key={id} to={`/workflows?open=${id}`} className={classes.start}>
          <bdi>{name}</bdi>
        </Link>
      ))}
      {users?.length === 0 && (
        <p>{t(definition.isInUse ? 'definitions.usedPrivately' : 'definitions.unused')}</p>
      )}
    </Panel>
  );
}

export function DefinitionForm({
  definition,
  onClose,
}: {
  definition?: TestDefinitionView;
  onClose(): void;
}): ReactNode {
  const saved = valuesOf(definition, useUser()?.id ?? '');
  const form = useForm({ initialValues: saved });

  function save(values: Values, revision: number | undefined): Promise<unknown> {
    const body = { ...inputOf(values), revision };
    return definition
      ? call('PUT /testdefinitions/:id', { params: { id: definition.id }, body })
      : call('POST /testdefinitions', { body });
  }

  return (
    <ShareableForm
      kind="definitions"
      item={definition}
      form={form}
      saved={saved}
      onSave={save}
      onDelete={(id) => call('DELETE /testdefinitions/:id', { params: { id } })}
      onClose={onClose}
      uses={definition && <AffectedWorkflows definition={definition} />}
    >
      {definition?.canEdit === false ? (
        <Panel title={t('exchange.request')}>
          <p>{t('definitions.private')}</p>
        </Panel>
      ) : (
        <CallFields form={form} />
      )}
    </ShareableForm>
  );
}
