import { Fieldset, Radio, Select, Stack, Text, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type ReactNode, use, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Saved, SharedEdit } from '../../../../models/contracts/editing/edits.ts';
import { snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { call } from '../../../api/call.ts';
import { Failure } from '../../../api/failure.ts';
import { readAfterWrite } from '../../../api/queries.ts';
import { useUser } from '../../../api/session.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Form } from '../../../ui/Form.tsx';
import type { EditSession } from '../session/edit-session.ts';
import { Away } from './Away.tsx';
import { applyEdits } from './edit-calls.ts';
import { ModalControls } from './modal-controls.ts';
import { People } from './People.tsx';
import { SaveResolution } from './SaveResolution.tsx';
import { ThreadsToResolve } from './ThreadsToResolve.tsx';
import { useDisconnectedUsers } from './use-disconnected.ts';

const CHOICES = ['review', 'shelve', 'submit'] as const;

interface Props {
  edit: SharedEdit;
  session: EditSession;
  onShow(key: string): void;
  onClose(): void;
}

/** `review` is the one that gets a new version, if any does. */
function SaveForm(props: Props & { review: number | null }): ReactNode {
  const { edit, review, session, onShow, onClose } = props;
  const { id, authors } = edit;
  const dropped = useDisconnectedUsers(edit, session);
  const entered = session.saveForm;
  const field = review === null ? 'description' : 'comment';
  const form = useForm({
    initialValues: { ...entered, description: entered.description || entered.comment },
    onValuesChange: (values) => session.keepSaveForm(values),
  });
  const [isBusy, setBusy] = useState(false);
  const resolves = useRef<number[]>([]);
  const modal = use(ModalControls);
  const navigate = useNavigate();
  const me = useUser()?.id;
  const isCollaborator = (user: string): boolean => user !== me;
  const [refusals, setRefusals] = useState(0);
  const depot = review === null ? { params: { name: edit.depot } } : null;
  const branches = useCall('GET /depots/:name/branches', depot, refusals).data?.branches;
  const isGone = branches?.every(({ name }) => name !== edit.branch) ?? false;
  const [other, setOther] = useState<string | null>(null);
  const usual = useCall('GET /depots/:name', isGone ? depot : null).data?.depots[0]?.defaultBranch;
  const branch = (isGone && (other ?? usual)) || edit.branch;
  const { choice } = form.values;

  /** Saving merges the branch in. If that left a conflict, this opens its file. */
  async function returnToConflict(): Promise<boolean> {
    const [latest] = await applyEdits(readAfterWrite('GET /edits/:id', { params: { id } }));
    const clashing = latest?.files.find(
      ({ key, clash, original }) =>
        clash &&
        !edit.files.some((was) => was.key === key && was.original?.content === original?.content),
    );
    if (clashing) onShow(clashing.key);
    return clashing !== undefined;
  }

  /** The page under the modal shows a new version or a commit. Anything else is elsewhere. */
  function showSaved({ version }: Saved): void {
    if (!modal) return;
    if (review !== null)
      void navigate(`/reviews/${review}/v${version}`, { replace: true, preventScrollReset: true });
    else if (choice === 'submit') modal.close();
  }

  async function save(values: typeof form.values): Promise<void> {
    if (values[field].trim() === '') {
      const text = t(review === null ? 'editor.save.needsDescription' : 'editor.save.needsComment');
      throw new Failure(400, text, { [field]: text });
    }
    const body = {
      action: choice === 'submit' ? 'submit' : 'shelve',
      requestReview: choice === 'review',
      [field]: values[field],
      snapshot: snapshotOf(session.doc),
      branch: isGone ? branch : undefined,
      resolves: resolves.current,
    } as const;
    setBusy(true);
    session.tell({ saving: true });
    try {
      const saved = await call('POST /edits/:id/save', { params: { id }, body });
      await applyEdits(readAfterWrite('GET /edits/:id', { params: { id } }));
      showSaved(saved);
    } catch (error) {
      setRefusals(refusals + 1);
      const isConflict = error instanceof Failure && error.status === 409;
      if (!isConflict || !(await returnToConflict())) throw error;
    } finally {
      session.tell({ saving: false });
      setBusy(false);
    }
    onClose();
  }

  const action =
    review === null ? t(`editor.save.choices.${choice}`, { branch }) : t('editor.save.asVersion');
  return (
    <Dialog title={t('editor.save.title')} onClose={onClose} wide>
      <Form form={form} action={action} onSubmit={save} onCancel={onClose}>
        <Fieldset variant="unstyled" disabled={isBusy}>
          <Stack gap="md">
            {review !== edit.review && (
              <Text size="sm">
                {t('editor.save.outlived', { review: edit.review ?? 0, branch })}
              </Text>
            )}
            {dropped.filter(isCollaborator).map((user) => (
              <Away key={user} user={user} />
            ))}
            {isGone && (
              <Select
                label={t('editor.save.branch')}
                description={t('editor.save.branchGone', { branch: edit.branch })}
                data={branches?.map(({ name }) => name)}
                value={other ?? usual ?? null}
                allowDeselect={false}
                onChange={setOther}
                searchable
                required
                withAsterisk={false}
              />
            )}
            <Textarea
              label={t(`editor.save.${field}`)}
              description={review !== null && t('editor.save.commentAbout')}
              autosize
              minRows={4}
              maxRows={14}
              data-autofocus
              onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
                if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
              }}
              {...form.getInputProps(field)}
            />
            {review === null && (
              <Radio.Group label={t('editor.save.how')} {...form.getInputProps('choice')}>
                <Stack gap="xs" mt="xs">
                  {CHOICES.map((one) => (
                    <Radio
                      key={one}
                      value={one}
                      label={t(`editor.save.choices.${one}`, { branch })}
                    />
                  ))}
                </Stack>
              </Radio.Group>
            )}
            {review !== null && (
              <ThreadsToResolve
                edit={edit}
                review={review}
                onChange={(threads) => {
                  resolves.current = threads;
                }}
              />
            )}
            <People label={t('editor.save.coAuthors')} ids={authors.filter(isCollaborator)} />
          </Stack>
        </Fieldset>
      </Form>
    </Dialog>
  );
}

/** A review that was committed meanwhile takes no more versions. */
function ReviewSaveForm({ review, ...props }: Props & { review: number }): ReactNode {
  const isPending = useRoom('review', review).data?.review.pending ?? true;
  return <SaveForm key={`${isPending}`} {...props} review={isPending ? review : null} />;
}

export function SaveDialog(props: Props): ReactNode {
  const { review, resolution } = props.edit;
  if (resolution) return <SaveResolution {...props} />;
  if (review === null) return <SaveForm {...props} review={null} />;
  return <ReviewSaveForm {...props} review={review} />;
}
