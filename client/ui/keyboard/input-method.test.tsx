// @vitest-environment happy-dom
import { fireEvent, render, screen } from '@testing-library/react';
import { expect, it, vi } from 'vitest';
import { hideInputMethodKeys } from './input-method.ts';

it('the Enter that ends a conversion reaches no handler, as Chromium or Safari sends it', () => {
  const onKeyDown = vi.fn();
  render(<input onKeyDown={onKeyDown} />);
  hideInputMethodKeys();
  for (const marks of [{ isComposing: true }, { keyCode: 229 }, { keyCode: 13 }]) {
    fireEvent.keyDown(screen.getByRole('textbox'), { key: 'Enter', ...marks });
  }
  expect(onKeyDown.mock.calls.map(([{ keyCode }]) => keyCode)).toEqual([13]);
});
