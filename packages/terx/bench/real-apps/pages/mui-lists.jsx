import {
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  IconButton,
  List,
  ListItem,
  ListItemText,
  ListSubheader,
  Menu,
  MenuItem,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TablePagination,
  TableRow,
  TextField,
} from '@mui/material';
import { useState } from 'react';
import { people } from '../records.js';
import { save, useDebounced } from './shell.jsx';

const PAGE = 10;

function Confirm({ title, action, onClose, onConfirm, children }) {
  return (
    <Dialog open onClose={onClose}>
      <DialogTitle>{title}</DialogTitle>
      <DialogContent>{children}</DialogContent>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button onClick={() => onConfirm().then(onClose)}>{action}</Button>
      </DialogActions>
    </Dialog>
  );
}

export function Accounts() {
  const [query, setQuery] = useState('');
  const [page, setPage] = useState(0);
  const [chosen, setChosen] = useState([]);
  const [menu, setMenu] = useState();
  const [dialog, setDialog] = useState({});
  const [message, setMessage] = useState('');
  const filter = useDebounced(query).toLowerCase();
  const shown = people.filter(({ name, team }) => `${name} ${team}`.toLowerCase().includes(filter));
  const toggle = (name) =>
    setChosen(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
  const close = () => setDialog({});
  return (
    <>
      <TextField label="Search" size="small" value={query} onChange={(event) => setQuery(event.target.value)} />
      <Button onClick={() => save('archive', { names: shown.map(({ name }) => name) })}>Archive shown</Button>
      <Button disabled={chosen.length === 0} onClick={() => save('export', { names: chosen })}>
        Export ({chosen.length})
      </Button>
      <Table size="small" aria-label="Accounts">
        <TableHead>
          <TableRow>
            {['', 'Name', 'Email', 'Team', 'Balance', 'Actions'].map((each) => (
              <TableCell key={each}>{each}</TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {shown.slice(page * PAGE, (page + 1) * PAGE).map(({ name, email, team, balance }) => (
            <TableRow key={name} hover>
              <TableCell padding="checkbox">
                <Checkbox
                  checked={chosen.includes(name)}
                  onChange={() => toggle(name)}
                  slotProps={{ input: { 'aria-label': `Select ${name}` } }}
                />
              </TableCell>
              {[name, email, team, balance].map((each) => (
                <TableCell key={each}>{each}</TableCell>
              ))}
              <TableCell>
                <Button onClick={() => setDialog({ remind: name })}>Remind</Button>
                <IconButton aria-label="Delete" onClick={() => setDialog({ remove: name })}>
                  ×
                </IconButton>
                <IconButton aria-label="More" onClick={(event) => setMenu({ name, anchor: event.currentTarget })}>
                  ⋮
                </IconButton>
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
      <TablePagination
        component="div"
        count={shown.length}
        page={page}
        rowsPerPage={PAGE}
        rowsPerPageOptions={[]}
        onPageChange={(_, next) => setPage(next)}
      />
      <Menu open={Boolean(menu)} anchorEl={menu?.anchor} onClose={() => setMenu()}>
        {['Suspend', 'Reset password'].map((action) => (
          <MenuItem key={action} onClick={() => save(action, { name: menu.name }).then(() => setMenu())}>
            {action}
          </MenuItem>
        ))}
      </Menu>
      {dialog.remove && (
        <Confirm
          title={`Delete ${dialog.remove}?`}
          action="Delete"
          onClose={close}
          onConfirm={() => save('delete', { name: dialog.remove })}
        >
          This can't be undone.
        </Confirm>
      )}
      {dialog.remind && (
        <Confirm
          title="Send a reminder"
          action="Send"
          onClose={close}
          onConfirm={() => save('remind', { name: dialog.remind, message })}
        >
          <TextField
            label="Message"
            margin="dense"
            value={message}
            onChange={(event) => setMessage(event.target.value)}
          />
        </Confirm>
      )}
    </>
  );
}

export function Team() {
  const joined = new URLSearchParams(location.search).get('joined');
  const isMember = ({ id, name }) => id <= 3 || name === joined;
  const team = people.slice(0, 8);
  const lists = { Members: team.filter(isMember), Invited: team.filter((person) => !isMember(person)) };
  return Object.entries(lists).map(([list, members]) => (
    <List key={list} dense subheader={<ListSubheader>{list}</ListSubheader>}>
      {members.map(({ name, email }) => (
        <ListItem key={name} secondaryAction={<Button onClick={() => save('remove', { list, name })}>Remove</Button>}>
          <ListItemText primary={name} secondary={email} />
        </ListItem>
      ))}
    </List>
  ));
}
