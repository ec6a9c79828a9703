import fs from 'node:fs';
import { toPlainError } from './file-system.ts';
import { sleepSync } from './sleep.ts';

const MAX_BUFFERED_LENGTH = 1 << 16;

/** Standard output or error, written in large pieces and without the start-up cost of a stream. */
export class Output {
  readonly isTerminal: boolean;
  readonly #descriptor: 1 | 2;
  #pending = '';
  #isClosed = false;

  constructor(descriptor: 1 | 2) {
    this.#descriptor = descriptor;
    this.isTerminal =
      fs.fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule('node:tty').isatty(descriptor);
  }

  get hasColors(): boolean {
    return this.isTerminal && this.#stream.hasColors();
  }

  get #stream(): NodeJS.WriteStream {
    return this.#descriptor === 1 ? process.stdout : process.stderr;
  }

  write(text: string): void {
    this.#pending += text;
    if (this.#pending.length >= MAX_BUFFERED_LENGTH) this.flush();
  }

  flush(): void {
    const text = this.#pending;
    this.#pending = '';
    if (text === '' || this.#isClosed) return;
    // A Windows console shows Unicode only if it is written through the stream.
    if (this.isTerminal) return void this.#stream.write(text);
    const bytes = Buffer.from(text);
    let written = 0;
    while (written < bytes.length && !this.#isClosed) written += this.#writeChunk(bytes, written);
  }

  #writeChunk(bytes: Buffer, offset: number): number {
    try {
      return fs.writeSync(this.#descriptor, bytes, offset);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EAGAIN') sleepSync(1);
      else this.#isClosed = true;
      // The reader closed the pipe, as `head` does. The run continues, so that its exit status is correct.
      if (code === 'EAGAIN' || code === 'EPIPE' || code === 'ECONNRESET' || code === 'EOF') return 0;
      // A failure of standard error cannot be reported.
      if (this.#descriptor === 2) return 0;
      throw new Error(`cannot write the output: ${toPlainError(error).message}`, { cause: error });
    }
  }
}
