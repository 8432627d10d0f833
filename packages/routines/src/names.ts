export const SCRIPT_TOOL = 'run_script';
export const SAVE_TOOL = 'save_routine';
export const RUN_TOOL = 'run_routine';
/** The one browser tool that a routine may call: the others name elements of a page as it was. */
export const WORKFLOW_TOOL = 'browser_run_workflow';

export function isBrowserTool(name: string): boolean {
  return name.startsWith('browser_');
}

/** Lower case, since it names a file. */
export const ROUTINE_NAME = /^[a-z\d][a-z\d_-]{0,63}$/;
