import { createConnection } from 'vscode-languageserver/node';
import { startServer } from './start';

startServer(createConnection());
