import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

/** Sends a change to the server, and then says that it was saved. */
export async function save(what, fields) {
  await fetch('/api/changes', { method: 'POST', body: JSON.stringify({ what, ...fields }) });
  dispatchEvent(new Event('saved'));
}

export const searchPeople = async (query) => (await fetch(`/api/people?q=${encodeURIComponent(query)}`)).json();

export function useDebounced(value, ms = 250) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled;
}

function Shell({ title, Page, Notice }) {
  const [saved, setSaved] = useState(false);
  useEffect(() => addEventListener('saved', () => setSaved(true)), []);
  return (
    <main style={{ maxWidth: 1000, margin: '16px auto', fontFamily: 'sans-serif' }}>
      <h1>{title}</h1>
      <Page />
      {saved && <Notice>Changes saved</Notice>}
    </main>
  );
}

const Status = ({ children }) => <p role="status">{children}</p>;

/** Shows the page whose name, in lower case, is the path. */
export function mount(pages, Notice = Status) {
  const found = Object.entries(pages).find(([name]) => location.pathname === `/${name.toLowerCase()}`);
  if (found)
    createRoot(document.getElementById('root')).render(<Shell title={found[0]} Page={found[1]} Notice={Notice} />);
}
