// Written by archie, which replaces or removes a file that has this line.
import { execFile } from "node:child_process";

// Resolves to what archie has to say of an event. Where it has nothing, is gone or fails, that is undefined.
function askArchie(event) {
  return new Promise((resolve) => {
    const child = execFile(PROGRAM, ARGUMENTS, { timeout: 3000, windowsHide: true }, (_, output) => resolve(output));
    child.stdin.on("error", () => {}).end(JSON.stringify(event));
  })
    .then((output) => JSON.parse(output).systemMessage)
    .catch(() => undefined);
}
