// Records what a run did not read, so that its report can say so.
import { formatCount } from '../../../shared/wording.ts';
import type { Notice } from './results.ts';

export class NoticeLog {
  /** Maps an extension, with its dot, to the first file that has it. */
  readonly #unsupportedTypes = new Map<string, string>();
  readonly #byFile = new Map<string, Notice>();
  readonly #outsideLinks = new Set<string>();
  readonly #listConfigurationNotices: () => Notice[];

  constructor(listConfigurationNotices: () => Notice[]) {
    this.#listConfigurationNotices = listConfigurationNotices;
  }

  get unsupportedTypes(): string[] {
    return [...this.#unsupportedTypes.keys()].sort();
  }

  addUnsupportedType(extension: string, file: string): void {
    if (!this.#unsupportedTypes.has(extension)) this.#unsupportedTypes.set(extension, file);
  }

  /** Returns `false` if `file` was recorded before. */
  addUnreadable(file: string, message: string): boolean {
    if (this.#byFile.has(file)) return false;
    this.#byFile.set(file, { code: 'unreadable', file, message });
    return true;
  }

  addSkippedDirectory(directory: string): void {
    const message = `Skipped ${directory}/, which git ignores; to check it, run: hreflens check ${directory}`;
    this.#byFile.set(directory, { code: 'skipped-directory', file: directory, message });
  }

  addOutsideLink(file: string): void {
    this.#outsideLinks.add(file);
  }

  list(): Notice[] {
    const types = this.unsupportedTypes;
    const notices = [...this.#listConfigurationNotices(), ...this.#byFile.values()];
    const [firstLink] = this.#outsideLinks;
    if (firstLink !== undefined) {
      const links = formatCount(this.#outsideLinks.size, 'symbolic link');
      const message = `Not read: ${links} to outside the workspace, such as ${firstLink}`;
      notices.push({ code: 'outside-workspace', file: firstLink, message });
    }
    if (types.length === 0) return notices;
    const file = this.#unsupportedTypes.get(types[0]!)!;
    return [...notices, { code: 'unsupported-type', file, message: `Not read: ${types.join(', ')} files` }];
  }
}
