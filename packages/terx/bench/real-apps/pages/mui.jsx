import { Alert, Snackbar } from '@mui/material';
import * as forms from './mui-forms.jsx';
import * as lists from './mui-lists.jsx';
import { mount } from './shell.jsx';

mount({ ...forms, ...lists }, ({ children }) => (
  <Snackbar open>
    <Alert>{children}</Alert>
  </Snackbar>
));
