// Prints the errors and warnings that Khronos's validator finds in a file, and fails if there are any.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

validateBytes(new Uint8Array(readFileSync(process.argv[2]))).then(({ issues }) => {
  const WARNING = 1;
  const faults = issues.messages.filter((message) => message.severity <= WARNING);
  faults.forEach((fault) => console.error(fault.code, fault.pointer, fault.message));
  process.exitCode = faults.length > 0 ? 1 : 0;
});
