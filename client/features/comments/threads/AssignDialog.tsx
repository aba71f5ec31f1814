import { Button, Group, Radio, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import { useCall } from '../../../api/use-call.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import { Person } from '../../../ui/people/Person.tsx';
import { Unloaded } from '../../../ui/States.tsx';
import { assign } from '../common/actions.ts';

interface Props {
  root: Comment;
  review: number;
  onClose(): void;
}

function AgentChoice({ root, agents, onClose }: Props & { agents: string[] }): ReactNode {
  const form = useForm({
    initialValues: { agent: agents.find((id) => id === root.assignee) ?? agents[0] ?? '' },
  });
  return (
    <Form
      form={form}
      action={t('threads.assign.action')}
      onSubmit={({ agent }) => assign(root, agent).then(onClose)}
      onCancel={onClose}
    >
      <Radio.Group
        label={t('threads.assign.agent')}
        description={t('threads.assign.about')}
        {...form.getInputProps('agent')}
      >
        <Stack gap="xs" mt="xs">
          {agents.map((id) => (
            <Radio key={id} value={id} label={<Person id={id} />} />
          ))}
        </Stack>
      </Radio.Group>
    </Form>
  );
}

export function AssignDialog(props: Props): ReactNode {
  const listing = useCall('GET /reviews/:id/agents', { params: { id: props.review } });
  const agents = listing.data?.agents;
  return (
    <Dialog title={t('threads.assign.title')} onClose={props.onClose}>
      {!agents && <Unloaded of={listing} />}
      {agents && agents.length > 0 && <AgentChoice {...props} agents={agents} />}
      {agents?.length === 0 && (
        <Stack gap="md">
          <Text>{t('threads.assign.none')}</Text>
          <Group justify="end">
            <Button variant="default" component={Link} to="/help/agents">
              {t('threads.assign.help')}
            </Button>
          </Group>
        </Stack>
      )}
    </Dialog>
  );
}
