import { AllCommunityModule, ModuleRegistry } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { useRef, useState } from 'react';
import { products } from '../records.js';
import { mount, save } from './shell.jsx';

ModuleRegistry.registerModules([AllCommunityModule]);

const columns = [
  { field: 'sku', headerName: 'SKU', filter: true, floatingFilter: true },
  { field: 'name' },
  {
    field: 'category',
    editable: true,
    cellEditor: 'agSelectCellEditor',
    cellEditorParams: { values: ['Office', 'Kitchen', 'Garden', 'Outlet'] },
  },
  { field: 'price', editable: true },
  { field: 'listed', editable: true },
];
const defaults = { flex: 1 };
const selection = { mode: 'multiRow' };
const edited = ({ data, colDef, newValue }) => save('edit', { sku: data.sku, [colDef.field]: newValue });

function Products() {
  const grid = useRef();
  const [query, setQuery] = useState('');
  const [exported, setExported] = useState(false);
  const discontinue = () => save('discontinue', { skus: grid.current.api.getSelectedRows().map(({ sku }) => sku) });
  const download = () => {
    grid.current.api.exportDataAsCsv({ columnKeys: ['sku', 'price'], suppressQuotes: true });
    setExported(true);
  };
  return (
    <>
      <p>
        <input placeholder="Quick filter" value={query} onChange={(event) => setQuery(event.target.value)} />
        <button type="button" onClick={discontinue}>
          Discontinue
        </button>
        <button type="button" onClick={download}>
          Download CSV
        </button>
        {exported && 'Export started'}
      </p>
      <div style={{ height: 560 }}>
        <AgGridReact
          ref={grid}
          rowData={products}
          columnDefs={columns}
          defaultColDef={defaults}
          rowSelection={selection}
          quickFilterText={query}
          onCellValueChanged={edited}
        />
      </div>
    </>
  );
}

const featured = products.slice(0, 6);
const draggable = [{ field: 'sku', headerName: 'SKU', rowDrag: true }, { field: 'name' }];

function Featured() {
  const moved = ({ node }) => save('move', { sku: node.data.sku, position: node.rowIndex + 1 });
  return (
    <div style={{ height: 400 }}>
      <AgGridReact rowData={featured} columnDefs={draggable} rowDragManaged onRowDragEnd={moved} />
    </div>
  );
}

mount({ Products, Featured });
