import { Button, FileButton, Group, Stack } from '@mantine/core';
import { t } from 'i18next';
import { type ReactNode, useRef, useState } from 'react';
import { call } from '../../../api/call.ts';
import { asFailure, Failure } from '../../../api/failure.ts';
import { rememberUser, useAccount } from '../../../api/people.ts';
import { Avatar } from '../../../ui/people/Person.tsx';
import { Problem } from '../../../ui/States.tsx';

const SIDE_PX = 256;

/** Crops a picture to a small centred square. Re-encoding also strips its location metadata. */
async function cropped(file: File): Promise<File> {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Failure(400, t('profile.notAPicture', { name: file.name }));
  });
  const side = Math.min(picture.width, picture.height);
  const [left, top] = [(picture.width - side) / 2, (picture.height - side) / 2];
  const canvas = new OffscreenCanvas(SIDE_PX, SIDE_PX);
  canvas.getContext('2d')?.drawImage(picture, left, top, side, side, 0, 0, SIDE_PX, SIDE_PX);
  return new File([await canvas.convertToBlob()], 'avatar.png');
}

export function AvatarForm({ id }: { id: string }): ReactNode {
  const hasPicture = Boolean(useAccount(id)?.avatar);
  const [problem, setProblem] = useState<string | null>(null);
  const resetPicker = useRef<() => void>(null);

  async function change(file: File | null): Promise<void> {
    // A browser does not report the same file twice in a row.
    resetPicker.current?.();
    setProblem(null);
    try {
      const { users } = await (file
        ? call('PUT /users/:id/avatar', { params: { id }, body: { file: await cropped(file) } })
        : call('DELETE /users/:id/avatar', { params: { id } }));
      users.forEach(rememberUser);
    } catch (error) {
      setProblem(asFailure(error).message);
    }
  }

  return (
    <Stack gap="md">
      {problem && <Problem>{problem}</Problem>}
      <Group gap="xs">
        <Avatar id={id} size={40} />
        <FileButton
          accept="image/*"
          resetRef={resetPicker}
          onChange={(file) => file && change(file)}
        >
          {(props) => (
            <Button variant="default" {...props}>
              {t('profile.upload')}
            </Button>
          )}
        </FileButton>
        {hasPicture && (
          <Button variant="default" onClick={() => change(null)}>
            {t('profile.removePicture')}
          </Button>
        )}
      </Group>
    </Stack>
  );
}
