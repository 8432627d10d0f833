import type { Step, StepOf } from '../workflow/steps.js';
import { press, setChecked, type, upload } from './field-steps.js';
import { expect, navigate, read, waitFor } from './page-steps.js';
import type { Performer } from './performer.js';
import { click, doubleClick, drag, hover } from './pointer-steps.js';
import { select } from './select-step.js';

/** Performs one filled-in step, with every check before it and the read-back after it. A `read` gives what it read. */
type Handler<Action extends Step['action']> = (
  performer: Performer,
  step: StepOf<Action>,
) => Promise<string> | Promise<void>;

const HANDLERS: { [Action in Step['action']]: Handler<Action> } = {
  navigate,
  click,
  doubleClick,
  hover,
  drag,
  type,
  select,
  setChecked,
  press,
  upload,
  waitFor,
  read,
  expect,
};

export async function handle(performer: Performer, step: Step): Promise<string | undefined> {
  const value = await (HANDLERS[step.action] as Handler<Step['action']>)(performer, step);
  performer.driver.check();
  return value ?? undefined;
}
