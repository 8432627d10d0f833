import { startComponents } from './apps/components.js';
import { startDjango } from './apps/django.js';
import { startSwaggerUi } from './apps/swagger-ui.js';
import { startTiddlyWiki } from './apps/tiddlywiki.js';
import type { App, Task } from './task.js';
import { agGridTasks } from './tasks/ag-grid.js';
import { antDesignTasks } from './tasks/ant-design.js';
import { djangoFormTasks } from './tasks/django-forms.js';
import { djangoListTasks } from './tasks/django-lists.js';
import { muiTasks } from './tasks/mui.js';
import { quillTasks } from './tasks/quill.js';
import { reactSelectTasks } from './tasks/react-select.js';
import { swaggerUiTasks } from './tasks/swagger-ui.js';
import { tiddlyWikiTasks } from './tasks/tiddlywiki.js';

export const suites: Record<string, { start(): Promise<App>; tasks: Task[] }> = {
  django: { start: startDjango, tasks: [...djangoFormTasks, ...djangoListTasks] },
  mui: { start: () => startComponents('mui'), tasks: muiTasks },
  'ant-design': { start: () => startComponents('ant-design'), tasks: antDesignTasks },
  'react-select': { start: () => startComponents('react-select'), tasks: reactSelectTasks },
  'ag-grid': { start: () => startComponents('ag-grid'), tasks: agGridTasks },
  quill: { start: () => startComponents('quill'), tasks: quillTasks },
  tiddlywiki: { start: startTiddlyWiki, tasks: tiddlyWikiTasks },
  'swagger-ui': { start: startSwaggerUi, tasks: swaggerUiTasks },
};
