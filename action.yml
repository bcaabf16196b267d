name: plumb
description: Fails when a committed knowledge base, or the context files of coding agents, no longer match the code.

inputs:
  command:
    description: dissect checks the knowledge base; reconcile checks AGENTS.md, CLAUDE.md and other context files.
    default: dissect
  path:
    description: The codebase, relative to the workspace.
    default: .
  arguments:
    description: Further arguments of the command, one on each line and without quotes.
    default: ""

runs:
  using: composite
  steps:
    - shell: bash
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
      run: bash "${GITHUB_ACTION_PATH//\\//}/scripts/action.sh"
