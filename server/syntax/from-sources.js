// The entry of a thread where the server is not built. A thread inherits no TypeScript loader.
import { tsImport } from 'tsx/esm/api';

export default (await tsImport('./thread.ts', import.meta.url)).default;
