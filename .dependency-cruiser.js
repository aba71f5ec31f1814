import { clientRules } from './scripts/import-rules/client.js';
import { serverRules } from './scripts/import-rules/server.js';

export default {
  forbidden: [
    ...serverRules,
    ...clientRules,
    {
      name: 'folder-cycle',
      comment: 'Folders must not import each other in a circle.',
      severity: 'error',
      scope: 'folder',
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    // It parses with TypeScript 6, which is installed beside 7 because 7 has no JavaScript API.
    tsPreCompilationDeps: true,
    exclude: '\\.test\\.tsx?$|/testing/',
    doNotFollow: 'node_modules',
    skipAnalysisNotInRules: true,
  },
};
