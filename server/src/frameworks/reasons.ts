import type { Reason } from '../text/reason.ts';

/** The reasons that follow from a framework's rules. `resolver/reasons.ts` merges and formats all tables. */
export const FRAMEWORK_REASONS = {
  'framework-path': '{framework} serves this path',
  'theme-file': 'a theme or a package outside the workspace may supply the file',
  'build-output': 'the build generates the file',
  'possible-build-output': 'the build may generate the file',
  'unknown-setting': 'the target depends on a setting of {project} that is computed or cannot be read',
} as const;

export type FrameworkReason = Reason<keyof typeof FRAMEWORK_REASONS>;
