import type { Reason } from '../text/reason.ts';

/** The reasons that follow from a hosting provider's rules. `resolver/reasons.ts` merges and formats all tables. */
export const HOSTING_REASONS = {
  'reserved-path': 'the hosting provider may serve this path',
  'host-function': 'server code may serve this path ({file})',
  'conditional-rule': 'a rule in {file} may match this path',
  'external-redirect': '{file} redirects to another site',
  'ambiguous-separator': 'hosting providers differ on %2F and // in a path',
  'generated-page': 'the build generates the target page, so its ids are not known',
  'inactive-rule': 'the hosting provider does not apply this rule to the site',
  'proxy-destination': 'the rule is a proxy to another server',
  'rendered-by-provider': 'the hosting provider renders it from Markdown',
} as const;

export type HostingReason = Reason<keyof typeof HOSTING_REASONS>;
