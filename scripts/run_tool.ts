/** Runs a program to its end and resolves to its stdout. A failure is an error that carries its stderr. */
export async function runTool(program: string, args: string[], cwd: string): Promise<Uint8Array> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd, stdin: "null" }).output();
  if (!success) throw new Error(`"${program} ${args[0]}" failed:\n${new TextDecoder().decode(stderr).trim()}`);
  return stdout;
}
