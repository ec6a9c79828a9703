// Gives `File.scan` its type. The file tree stores a scan, but does not depend on the languages that produce one.
import type { Scan } from '../languages/scan.ts';

declare module '../fs/tree.ts' {
  interface StoredScan extends Scan {}
}
