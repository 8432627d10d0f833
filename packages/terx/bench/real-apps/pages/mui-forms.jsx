import {
  Autocomplete,
  Button,
  Checkbox,
  FormControlLabel,
  MenuItem,
  Paper,
  Radio,
  RadioGroup,
  Rating,
  Slider,
  Stack,
  Step,
  StepLabel,
  Stepper,
  Switch,
  Tab,
  Tabs,
  TextField,
} from '@mui/material';
import { DatePicker, LocalizationProvider } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { useState } from 'react';
import { countries, ROLES, TAGS } from '../records.js';
import { save } from './shell.jsx';

function Form({ what, extra, children }) {
  const submit = (event) => {
    event.preventDefault();
    save(what, { ...Object.fromEntries(new FormData(event.target)), ...extra });
  };
  return (
    <Stack component="form" spacing={2} onSubmit={submit}>
      {children}
      <Button type="submit" variant="contained">
        Save
      </Button>
    </Stack>
  );
}

export function Invite() {
  const [banner, setBanner] = useState(location.search.includes('new-visitor'));
  return (
    <Form what="invite">
      <TextField name="email" label="Email" type="email" required />
      <TextField name="role" label="Role" select defaultValue="Viewer">
        {ROLES.map((role) => (
          <MenuItem key={role} value={role}>
            {role}
          </MenuItem>
        ))}
      </TextField>
      <FormControlLabel control={<Checkbox name="welcome" />} label="Send a welcome email" />
      {banner && (
        <Paper role="dialog" aria-label="Cookies" sx={{ position: 'fixed', bottom: 0, right: 0, p: 2 }}>
          We use cookies. <Button onClick={() => setBanner(false)}>Accept all</Button>
        </Paper>
      )}
    </Form>
  );
}

export function Shipping() {
  return (
    <Form what="ship">
      <Autocomplete
        options={countries}
        autoHighlight
        renderInput={(input) => <TextField {...input} name="country" label="Country" />}
      />
    </Form>
  );
}

export function Labels() {
  const [tags, setTags] = useState([]);
  return (
    <Form what="label" extra={{ tags }}>
      <Autocomplete
        multiple
        options={TAGS}
        value={tags}
        onChange={(_, chosen) => setTags(chosen)}
        renderInput={(input) => <TextField {...input} label="Tags" />}
      />
    </Form>
  );
}

export function Leave() {
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Form what="leave">
        <DatePicker name="date" label="First day" />
        <TextField name="reason" label="Reason" multiline minRows={2} />
      </Form>
    </LocalizationProvider>
  );
}

export function Survey() {
  return (
    <Form what="survey">
      <Rating name="stars" />
      <RadioGroup name="channel" row aria-label="Heard of us from">
        {['Friend', 'Search', 'Podcast'].map((each) => (
          <FormControlLabel key={each} value={each} control={<Radio />} label={each} />
        ))}
      </RadioGroup>
    </Form>
  );
}

export function Settings() {
  const [tab, setTab] = useState(0);
  return (
    <>
      <Tabs value={tab} onChange={(_, index) => setTab(index)}>
        <Tab label="Sound" />
        <Tab label="Notifications" />
      </Tabs>
      {tab === 0 ? (
        <Form key="sound" what="sound">
          <Slider name="volume" aria-label="Volume" defaultValue={30} />
        </Form>
      ) : (
        <Form key="notifications" what="notify">
          {['Mentions', 'Invoices', 'Outages'].map((each) => (
            <FormControlLabel key={each} control={<Switch name={each} />} label={each} />
          ))}
        </Form>
      )}
    </>
  );
}

export function Payout() {
  const [step, setStep] = useState(0);
  const [payee, setPayee] = useState('');
  const [iban, setIban] = useState('');
  const grouped = (text) =>
    text
      .replace(/\s/g, '')
      .toUpperCase()
      .replace(/(.{4})(?=.)/g, '$1 ');
  return (
    <Stack spacing={2}>
      <Stepper activeStep={step}>
        {['Who', 'Where', 'Review'].map((each) => (
          <Step key={each}>
            <StepLabel>{each}</StepLabel>
          </Step>
        ))}
      </Stepper>
      {step === 0 && <TextField label="Payee" value={payee} onChange={(event) => setPayee(event.target.value)} />}
      {step === 1 && <TextField label="IBAN" value={iban} onChange={(event) => setIban(grouped(event.target.value))} />}
      {step === 2 && (
        <p>
          Pay {payee} at {iban}
        </p>
      )}
      <Button onClick={() => (step < 2 ? setStep(step + 1) : save('payout', { payee, iban }))}>
        {step < 2 ? 'Next' : 'Confirm'}
      </Button>
    </Stack>
  );
}
