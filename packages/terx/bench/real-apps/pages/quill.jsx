import Quill from 'quill';
import theme from 'quill/dist/quill.snow.css';
import { useEffect, useRef } from 'react';
import { people } from '../records.js';
import { mount, save } from './shell.jsx';

function Editor({ what, text = '', fields }) {
  const box = useRef();
  const quill = useRef();
  useEffect(() => {
    quill.current = new Quill(box.current, { theme: 'snow', placeholder: 'Write here' });
    quill.current.setText(text);
  }, [text]);
  const publish = () => save(what, { ...fields, html: quill.current.getSemanticHTML().replaceAll('&nbsp;', ' ') });
  return (
    <>
      <style>{theme}</style>
      <div ref={box} style={{ height: 200 }} />
      <p>
        <button type="button" onClick={publish}>
          Publish
        </button>
      </p>
    </>
  );
}

function Notes() {
  const person = people.find(({ id }) => location.search === `?id=${id}`);
  if (!person)
    return (
      <ul>
        {people.slice(0, 12).map(({ id, name }) => (
          <li key={id}>
            <a href={`?id=${id}`}>{name}</a>
          </li>
        ))}
      </ul>
    );
  return (
    <>
      <h2>{person.name}</h2>
      <Editor what="note" text={person.notes} fields={{ name: person.name }} />
    </>
  );
}

mount({ Post: () => <Editor what="post" />, Notes });
