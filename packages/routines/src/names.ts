export const SCRIPT_TOOL = 'run_script';
export const SAVE_TOOL = 'save_routine';
export const RUN_TOOL = 'run_routine';
/** The one browser tool that a routine may call: the others name elements of a page as it was. */
export const WORKFLOW_TOOL = 'browser_run_workflow';

/** These need no approval, since they write only new files in Terno's own folder. Still, they are steps of a job. */
export const EXPORT_TOOLS = ['export_result', 'draw_chart'];

export function isBrowserTool(name: string): boolean {
  return name.startsWith('browser_');
}

/** Lower case, since it names a file. */
export const ROUTINE_NAME = /^[a-z\d][a-z\d_-]{0,63}$/;
