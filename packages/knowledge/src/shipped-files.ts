export const SQLITE_WORKER = new URL('../dist/sqlite.worker.js', import.meta.url);
export const REPORT_SCRIPT = new URL('../dist/report.page.js', import.meta.url);
export const REPORT_STYLE = new URL('../assets/report.css', import.meta.url);
