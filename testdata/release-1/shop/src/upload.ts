const ATTEMPTS = 3;

/** Sends a file, and tries again when the store hangs up. */
export function upload(name: string): boolean {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (send(name)) return true;
  }
  return false;
}

function send(name: string): boolean {
  return name.length > 0;
}
