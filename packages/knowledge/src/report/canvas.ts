import { select } from 'd3-selection';
import { zoom, zoomIdentity } from 'd3-zoom';
import type { ELK as Elk, ElkNode } from 'elkjs/lib/elk-api.js';
import { html, svg } from './dom.js';

/** A script of its own in the page. */
declare const ELK: new () => Elk;

export interface Box {
  width: number;
  height: number;
  /** Drawn with its top left corner at the origin. */
  element: SVGElement;
}

/** From the right side of one box to the left of another, at these heights if they are given. */
export interface Arrow {
  from: Box;
  to: Box;
  fromY?: number;
  toY?: number;
  kind: string;
  title: string;
}

interface Drawing {
  boxes: Box[];
  arrows: Arrow[];
  caption: string;
  /** The view starts no smaller than this, around `focus`. */
  minScale: number;
  focus?: Box;
}

const MAX_HEIGHT = 2400;
const PACKED_SCALE = 0.85;
const MIN_HEIGHT = 180;

async function layOut({ boxes, arrows }: Drawing, room: number): Promise<ElkNode> {
  const nodes = new Map(
    boxes.map((box, at): [Box, ElkNode] => [box, { id: `n${at}`, width: box.width, height: box.height, ports: [] }]),
  );
  const endAt = (box: Box, y: number | undefined, side: 'EAST' | 'WEST'): string => {
    const node = nodes.get(box) as ElkNode;
    if (y === undefined) return node.id;
    const id = `${node.id} ${side} ${y}`;
    node.layoutOptions = { 'elk.portConstraints': 'FIXED_POS' };
    if (!node.ports?.some((port) => port.id === id))
      node.ports?.push({ id, x: side === 'EAST' ? box.width : 0, y, layoutOptions: { 'elk.port.side': side } });
    return id;
  };
  const edges = arrows.map(({ from, to, fromY, toY }, at) => ({
    id: `e${at}`,
    sources: [endAt(from, fromY, 'EAST')],
    targets: [endAt(to, toY, from === to ? 'EAST' : 'WEST')],
  }));
  const layoutOptions = {
    'elk.algorithm': arrows.length > 0 ? 'layered' : 'rectpacking',
    'elk.edgeRouting': 'ORTHOGONAL',
    'elk.aspectRatio': '1.6',
    'elk.rectpacking.widthApproximation.strategy': 'TARGET_WIDTH',
    'elk.rectpacking.widthApproximation.targetWidth': String(room / PACKED_SCALE),
    'elk.spacing.nodeNode': '20',
    'elk.layered.spacing.nodeNodeBetweenLayers': '36',
    'elk.layered.spacing.edgeNodeBetweenLayers': '16',
    'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
  };
  return new ELK().layout({ id: 'root', layoutOptions, children: [...nodes.values()], edges });
}

/** A figure that can be dragged and zoomed. It is filled in once the layout is ready. */
export function canvas(drawing: Drawing): HTMLElement {
  const { boxes, arrows, caption, minScale, focus } = drawing;
  const marker = {
    id: 'arrow',
    viewBox: '0 0 8 8',
    refX: 8,
    refY: 4,
    markerWidth: 8,
    markerHeight: 8,
    markerUnits: 'userSpaceOnUse',
    orient: 'auto',
  };
  const scene = svg('g', {});
  const picture = svg(
    'svg',
    { 'aria-label': 'Relationship diagram' },
    svg('marker', marker, svg('path', { d: 'M0,0 8,4 0,8z' })),
    scene,
  );
  const view = select(picture);
  const zooming = zoom<SVGElement, unknown>()
    .scaleExtent([0.02, 3])
    // A plain wheel scrolls the page. A pinch arrives as a wheel with Ctrl.
    .filter((event) => (event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button))
    .wheelDelta((event) => -Math.sign(event.deltaY) * Math.min(0.3, Math.abs(event.deltaY) / 50))
    .on('zoom', ({ transform }) => scene.setAttribute('transform', transform));
  view.call(zooming);
  let fit = (_least: number): void => {};
  const button = (label: string, text: string, act: () => void): HTMLElement => {
    const element = html('button', { type: 'button', 'aria-label': label, title: label }, text);
    element.addEventListener('click', act);
    return element;
  };
  const controls = html(
    'div',
    { class: 'controls' },
    button('Zoom in', '+', () => view.call(zooming.scaleBy, 1.4)),
    button('Zoom out', '−', () => view.call(zooming.scaleBy, 1 / 1.4)),
    button('Fit', 'Fit', () => fit(0)),
  );
  const legend = html('figcaption', {}, `${caption} Drag to move; Ctrl and the wheel zoom.`);

  const draw = ({ children = [], edges = [], width = 1, height = 1 }: ElkNode): void => {
    const paths = arrows.map(({ kind, title }, at) => {
      const [section] = edges[at]?.sections ?? [];
      const points = section ? [section.startPoint, ...(section.bendPoints ?? []), section.endPoint] : [];
      const d = `M${points.map(({ x, y }) => `${x},${y}`).join(' ')}`;
      return svg('path', { d, class: `edge ${kind}`, 'marker-end': 'url(#arrow)' }, svg('title', {}, title));
    });
    for (const [at, box] of boxes.entries()) {
      box.element.setAttribute('transform', `translate(${children[at]?.x} ${children[at]?.y})`);
      const light = (isLit: boolean): void => {
        for (const [index, { from, to }] of arrows.entries())
          paths[index]?.classList.toggle('lit', isLit && (from === box || to === box));
      };
      box.element.addEventListener('pointerenter', () => light(true));
      box.element.addEventListener('pointerleave', () => light(false));
    }
    scene.append(...paths, ...boxes.map(({ element }) => element));
    const across = picture.clientWidth;
    const down = Math.max(MIN_HEIGHT, Math.min(MAX_HEIGHT, height * Math.min(1, Math.max(minScale, across / width))));
    picture.style.height = `${down}px`;
    fit = (least) => {
      const scale = Math.max(least, Math.min(1, across / width, down / height));
      const node = focus && children[boxes.indexOf(focus)];
      const offset = (room: number, size: number, centre = size / 2): number =>
        size * scale <= room
          ? (room - size * scale) / 2
          : Math.min(0, Math.max(room - size * scale, room / 2 - centre * scale));
      const [x, y] = [offset(across, width, node?.x), offset(down, height, node?.y)];
      view.call(zooming.transform, zoomIdentity.translate(x, y).scale(scale));
    };
    fit(minScale);
  };
  // The figure has a width once the caller has put it in the page.
  Promise.resolve()
    .then(() => layOut(drawing, picture.clientWidth))
    .then(draw)
    .catch((error) => legend.replaceChildren(`The diagram could not be drawn: ${error}`));
  return html('figure', {}, legend, controls, html('div', { class: 'canvas' }, picture));
}
