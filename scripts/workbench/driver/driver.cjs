// The other end of ../extension-host.ts: one JSON message a line, each a function to call with the `vscode` API.
const net = require('node:net');
const readline = require('node:readline');
const vm = require('node:vm');
const vscode = require('vscode');

exports.activate = () => {
  const socket = net.connect(process.env.HREFLENS_DRIVER_SOCKET);
  const handleRequest = async (line) => {
    const { id, source, args } = JSON.parse(line);
    const sendResponse = (outcome) => socket.write(`${JSON.stringify({ id, ...outcome })}\n`);
    try {
      sendResponse({ result: await vm.runInThisContext(`(${source})`)(vscode, ...args) });
    } catch (error) {
      sendResponse({ error: String(error) });
    }
  };
  readline.createInterface({ input: socket }).on('line', (line) => void handleRequest(line));
};
