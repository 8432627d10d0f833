import { type Plugin, textOf } from '@terno/protocol';

const ADVICE =
  "[Packages can't be installed from here. If the project has a virtual environment, install it there with bash. Otherwise the user can run `terno python install PACKAGE` (with no name: pandas, matplotlib and openpyxl) and start Terno again. Meanwhile, use the standard library where it will do.]";

/** Tells the model how a package is got, when its code finds one missing. */
export const missingPackageAdvice: Plugin = {
  name: 'missing-package',
  setup: () => ({
    hooks: {
      postToolUse({ call, result }) {
        if (call.name !== 'run_python' || !/^ModuleNotFoundError:/m.test(textOf(result))) return undefined;
        return { ...result, content: [...result.content, { type: 'text', text: ADVICE }] };
      },
    },
  }),
};
