import { PageApi } from './page/api.js';

/** A local of the function that `page-script.ts` wraps around this script, so that no global is made. */
declare const deliver: (api: PageApi) => void;

deliver(new PageApi());
