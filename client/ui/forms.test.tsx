// @vitest-environment happy-dom
import { TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { cleanup, render, screen } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { createMemoryRouter, RouterProvider } from 'react-router';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Failure } from '../api/failure.ts';
import { Providers } from '../app/Providers.tsx';
import { startStores } from '../testing/start.ts';
import { Confirm } from './Confirm.tsx';
import { Dialog } from './Dialog.tsx';
import { Form } from './Form.tsx';

beforeEach(() => startStores());
afterEach(cleanup);

const button = (name) => screen.getByRole('button', { name });
const neverEnding = () => vi.fn(() => new Promise(() => undefined));

function NameForm({ onSubmit, guarded }) {
  const form = useForm({ initialValues: { name: '' } });
  return (
    <Form form={form} action="Save" onSubmit={onSubmit} guarded={guarded}>
      <TextInput label="Name" required {...form.getInputProps('name')} />
    </Form>
  );
}

describe('a form', () => {
  async function submitName(onSubmit) {
    render(<NameForm onSubmit={onSubmit} />, { wrapper: Providers });
    const field = screen.getByRole('textbox');
    // happy-dom knows `:valid` for a field, but not for its form.
    const { form } = field;
    const matches = form.matches.bind(form);
    form.matches = (selector) => (selector === ':valid' ? form.checkValidity() : matches(selector));
    await userEvent.type(field, 'hive');
    await userEvent.click(button('Save'));
    return field;
  }

  it('is sent once, however often its button is pressed meanwhile', async () => {
    const onSubmit = neverEnding();
    await submitName(onSubmit);
    await userEvent.click(button('Save'));
    expect(onSubmit.mock.calls).toEqual([[{ name: 'hive' }]]);
  });

  it("shows the server's complaint about a field under it, and keeps the text", async () => {
    const field = await submitName(() =>
      Promise.reject(new Failure(400, 'No.', { name: 'Taken.' })),
    );
    const complaint = await screen.findByText('Taken.');
    expect(field.getAttribute('aria-describedby')).toContain(complaint.id);
    expect(field.value).toBe('hive');
    expect(screen.queryByText('No.')).toBeNull();
  });

  it('shows a complaint about a field that it lacks on top', async () => {
    await submitName(() => Promise.reject(new Failure(400, 'Too old.', { age: 'Too old.' })));
    expect((await screen.findByRole('alert')).textContent).toContain('Too old.');
  });
});

describe('a confirmation', () => {
  function show(onConfirm) {
    const onClose = vi.fn();
    render(
      <Confirm title="Delete it?" action="Delete" onConfirm={onConfirm} onClose={onClose}>
        It cannot be undone.
      </Confirm>,
      { wrapper: Providers },
    );
    return onClose;
  }

  it('does nothing when it is cancelled', async () => {
    const onConfirm = vi.fn();
    const onClose = show(onConfirm);
    await userEvent.click(button('Cancel'));
    expect(onClose).toHaveBeenCalledOnce();
    expect(onConfirm).not.toHaveBeenCalled();
  });

  it('acts once on a double click, and stays open until that is done', async () => {
    const onConfirm = neverEnding();
    const onClose = show(onConfirm);
    await userEvent.dblClick(button('Delete'));
    expect(onConfirm).toHaveBeenCalledOnce();
    expect(onClose).not.toHaveBeenCalled();
  });

  it("shows the server's refusal in place of the question", async () => {
    const onClose = show(() => Promise.reject(new Failure(409, 'It is in use.')));
    await userEvent.click(button('Delete'));
    expect((await screen.findByRole('alert')).textContent).toContain('It is in use.');
    expect(screen.queryByRole('button', { name: 'Delete' })).toBeNull();
    expect(onClose).not.toHaveBeenCalled();
  });
});

it('asks before a half-filled form is closed or left', async () => {
  const onClose = vi.fn();
  const element = (
    <Dialog title="Job" onClose={onClose}>
      <NameForm guarded />
    </Dialog>
  );
  const router = createMemoryRouter([
    { path: '/', element },
    { path: '/away', element: 'Away' },
  ]);
  render(<RouterProvider router={router} />, { wrapper: Providers });
  await userEvent.type(screen.getByRole('textbox'), 'hive{Escape}');
  await userEvent.click(button('Cancel'));
  expect(onClose).not.toHaveBeenCalled();

  await router.navigate('/away');
  await userEvent.click(await screen.findByRole('button', { name: 'Discard' }));
  await expect.poll(() => router.state.location.pathname).toBe('/away');
});
