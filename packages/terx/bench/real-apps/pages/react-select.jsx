import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import CreatableSelect from 'react-select/creatable';
import { countries, TAGS } from '../records.js';
import { mount, save, searchPeople } from './shell.jsx';

const options = (labels) => labels.map((label) => ({ label, value: label }));

const page = (label, Control, props) => () => {
  const submit = (event) => {
    event.preventDefault();
    save(label.toLowerCase(), { chosen: new FormData(event.target).getAll('chosen') });
  };
  return (
    <form onSubmit={submit}>
      <label htmlFor="chosen">{label}</label>
      <Control inputId="chosen" name="chosen" classNamePrefix="select" {...props} />
      <p>
        <button type="submit">Save</button>
      </p>
    </form>
  );
};

mount({
  Origin: page('Country', Select, { options: options(countries) }),
  Segments: page('Tags', Select, { options: options(TAGS), isMulti: true }),
  Filters: page('Tags', Select, { options: options(TAGS), defaultValue: options(TAGS.slice(0, 4)), isMulti: true }),
  Ticket: page('Assignee', AsyncSelect, {
    defaultOptions: true,
    loadOptions: async (query) => options((await searchPeople(query)).map(({ name }) => name)),
  }),
  Article: page('Topic', CreatableSelect, { options: options(TAGS) }),
});
