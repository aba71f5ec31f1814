import { Badge, Button, CloseButton, FileButton, Radio, Stack, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { t } from 'i18next';
import { type DragEvent, type ReactNode, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import { call } from '../../../../api/call.ts';
import { asFailure, Failure } from '../../../../api/failure.ts';
import { reportSuccess } from '../../../../api/notices.ts';
import { pageData } from '../../../../api/stores.ts';
import { Dialog } from '../../../../ui/Dialog.tsx';
import { Form } from '../../../../ui/Form.tsx';
import { depotPathOf } from '../../places/address.ts';
import { sizeLabel } from '../sizes.ts';
import type { FolderProps } from './AddFiles.tsx';
import classes from './add.module.css';

const CHOICES = ['review', 'shelve', 'submit'] as const;

interface PickerProps extends Pick<FolderProps, 'entries'> {
  files: readonly File[];
  onChange(files: File[]): void;
}

function FilePicker({ entries, files, onChange }: PickerProps): ReactNode {
  const reset = useRef<() => void>(null);
  function add(added: File[]): void {
    onChange([...new Map([...files, ...added].map((file) => [file.name, file])).values()]);
    // Otherwise a file that was taken out could not be chosen again.
    reset.current?.();
  }
  function drop(event: DragEvent): void {
    event.preventDefault();
    const items = [...event.dataTransfer.items];
    const plain = items.filter((item) => !item.webkitGetAsEntry()?.isDirectory);
    add(plain.flatMap((item) => item.getAsFile() ?? []));
  }
  return (
    <fieldset
      className={classes.drop}
      aria-label={t('files.title')}
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      {files.map((file) => (
        <div key={file.name}>
          <bdi>{file.name}</bdi>
          {entries.some(({ name, deleted }) => name === file.name && !deleted) && (
            <Badge>{t('files.add.replaces')}</Badge>
          )}
          <small>{sizeLabel(file.size)}</small>
          <CloseButton
            aria-label={t('picker.remove', { name: file.name })}
            onClick={() => onChange(files.filter((other) => other !== file))}
          />
        </div>
      ))}
      <p>
        <FileButton multiple resetRef={reset} onChange={add}>
          {(props) => (
            <Button variant="default" data-autofocus {...props}>
              {t('files.add.choose')}
            </Button>
          )}
        </FileButton>
        {t('files.add.drop')}
      </p>
    </fieldset>
  );
}

export function UploadDialog(props: FolderProps & { onClose(): void }): ReactNode {
  const { place, entries, onClose } = props;
  const navigate = useNavigate();
  const form = useForm({
    initialValues: { description: '', choice: 'review' as (typeof CHOICES)[number] },
  });
  const [files, setFiles] = useState<File[]>([]);
  /** A refused commit is tried again without sending its files again. */
  const stored = useRef(new WeakMap<File, number>());
  const base = useRef(place.commit);
  const folder = depotPathOf(place);

  async function store(file: File): Promise<number> {
    const known = stored.current.get(file);
    if (known) return known;
    const [{ id } = { id: 0 }] = (await call('POST /attachments', { body: { file } })).attachments;
    stored.current.set(file, id);
    return id;
  }

  async function upload({ description, choice }: typeof form.values): Promise<void> {
    if (files.length === 0) throw new Failure(400, t('files.add.none'));
    const limit = pageData().config.limits.attachment_bytes;
    if (files.reduce((sum, { size }) => sum + size, 0) > limit) {
      throw new Failure(413, t('files.add.tooLarge', { size: sizeLabel(limit) }));
    }
    const sent = [];
    for (const file of files) sent.push({ name: file.name, attachment: await store(file) });
    const body = {
      folder,
      base: base.current,
      files: sent,
      description,
      action: choice === 'submit' ? 'submit' : 'shelve',
      requestReview: choice === 'review',
    } as const;
    const { change, review } = await call('POST /uploads', { body }).catch((error: unknown) => {
      // The user has now been told of a colleague's change, so the next try may replace it.
      if (asFailure(error).fields.base) base.current = place.commit;
      throw error;
    });
    onClose();
    if (choice === 'submit') reportSuccess(t('files.add.submitted', { change }));
    else await navigate(review ? `/reviews/${review}` : `/changes/${change}`);
  }

  const label = (choice: (typeof CHOICES)[number]): string =>
    t(`editor.save.choices.${choice}`, { branch: place.branch });
  const title = t('files.add.uploadTo', { folder: place.path || place.branch });
  return (
    <Dialog title={title} onClose={onClose} wide>
      <Form form={form} action={label(form.values.choice)} onSubmit={upload} onCancel={onClose}>
        <FilePicker entries={entries} files={files} onChange={setFiles} />
        <Textarea
          label={t('editor.save.description')}
          autosize
          minRows={2}
          maxRows={10}
          {...form.getInputProps('description')}
        />
        <Radio.Group label={t('editor.save.how')} {...form.getInputProps('choice')}>
          <Stack gap="xs" mt="xs">
            {CHOICES.map((choice) => (
              <Radio key={choice} value={choice} label={label(choice)} />
            ))}
          </Stack>
        </Radio.Group>
      </Form>
    </Dialog>
  );
}
