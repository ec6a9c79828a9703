// The protocol's life cycle.
import { ErrorCodes, ResponseError, type Connection } from 'vscode-languageserver';
import { NAME, VERSION } from '../version.ts';
import { createServerCapabilities } from './capabilities.ts';
import { registerCodeActions } from './code-actions.ts';
import { registerCommands } from './commands.ts';
import { registerCompletion } from './completion.ts';
import { registerHover } from './hover.ts';
import { registerNavigation } from './navigation.ts';
import { registerRenames } from './renames.ts';
import { registerRequests } from './requests.ts';
import { Session, type Environment } from './session.ts';

const HANDLER_REGISTRARS = [
  registerHover,
  registerNavigation,
  registerCompletion,
  registerCodeActions,
  registerCommands,
  registerRenames,
  registerRequests,
];

const createNotInitializedError = () =>
  new ResponseError(ErrorCodes.ServerNotInitialized, 'The server is not initialized');

export function serve(connection: Connection, environment: Environment): void {
  let session: Session | undefined;
  // Receives each request that has no handler, which before `initialize` is every request.
  connection.onRequest((method) => {
    throw session
      ? new ResponseError(ErrorCodes.MethodNotFound, `Unhandled method ${method}`)
      : createNotInitializedError();
  });
  connection.onInitialize((params) => {
    if (session) throw new ResponseError(ErrorCodes.InvalidRequest, 'The server is already initialized');
    session = new Session(connection, params, environment);
    for (const register of HANDLER_REGISTRARS) register(session);
    return { capabilities: createServerCapabilities(session.client), serverInfo: { name: NAME, version: VERSION } };
  });
  connection.onInitialized(() => session?.start());
  connection.onShutdown(() => {
    if (!session) throw createNotInitializedError();
    session.stop();
  });
  connection.listen();
}
