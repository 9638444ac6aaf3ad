// Runs inside a network namespace: offers the test's own servers on loopback ports, then runs a command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

const [sockets, program, ...args] = process.argv.slice(2);
for (const [port, path] of Object.entries(JSON.parse(sockets))) {
  const server = createServer((client) => pipeline(client, connect(path), client, () => {}));
  await once(server.listen(Number(port), '127.0.0.1'), 'listening');
}
const [code] = await once(spawn(program, args, { stdio: 'inherit' }), 'exit');
process.exit(code ?? 1);
