import { type ReactNode, StrictMode } from 'react';
import { type DataRouter, RouterProvider } from 'react-router';
import { Providers } from './Providers.tsx';

export function App({ router }: { router: DataRouter }): ReactNode {
  return (
    <StrictMode>
      <Providers>
        <RouterProvider router={router} />
      </Providers>
    </StrictMode>
  );
}
