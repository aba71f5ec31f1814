export const hostImports = {
  hostImports: {
    kind: 'Pull requests',
    aboutKind:
      'They become reviews, with their comments, approvals and labels. Nobody is notified.',
    kinds: {
      none: 'Leave them',
      github: 'Bring them from GitHub or GitHub Enterprise',
      gitea: 'Bring them from Gitea or Forgejo',
    },
    token: 'Token',
    aboutToken: 'It needs only to read the repository, and is kept only until the import ends.',
    accounts: 'People who have an account here',
    aboutAccounts: 'One on each line, as “name there = name here”. Others get an account to claim.',
    progress: 'Importing pull requests… {{done}} so far.',
    resumes: 'The host’s rate limit ends at {{time}}.',
    stopped: 'The import of pull requests has stopped. {{problem}}',
    menu: 'Import report',
    title: 'Import from {{url}}',
    totals: 'Imported reviews: {{reviews}}. Comments: {{comments}}.',
    omissions: 'What was left out',
    catchUp: 'Catch up',
    account: 'Account',
    newAccount: 'A new account',
    claims: 'Would get the imported account {{account}}',
    unclaimed: 'Unclaimed',
  },
} as const;
