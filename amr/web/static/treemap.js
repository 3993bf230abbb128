// Coverage as a squarified treemap that zooms into folders.

const LABEL_HEIGHT = 20;
const SMALLEST_TILE = 150; // Square pixels. Smaller files are drawn together.

function fileTree(name, files) {
  const folder = (name, parent) => ({ name, parent, size: 0, count: 0, states: {}, children: new Map() });
  const root = folder(name, null);
  for (const [path, state, size] of files) {
    let node = root;
    // A skipped folder ends in a slash, which stays part of its name.
    for (const part of [null, ...path.split(/(?<=\/)/)]) {
      if (part !== null) {
        if (!node.children.has(part)) node.children.set(part, folder(part, node));
        node = node.children.get(part);
      }
      node.size += size;
      node.count += 1;
      node.states[state] = (node.states[state] ?? 0) + size;
    }
  }
  return root;
}

/** Yields `[node, box]` for nodes sorted by falling size, in rows whose tiles are as square as can be. */
function* squarify(nodes, { x, y, width, height }) {
  const scale = (width * height) / nodes.reduce((sum, node) => sum + node.size, 0);
  for (let start = 0; start < nodes.length; ) {
    const side = Math.min(width, height);
    let [end, area, worst] = [start, 0, Infinity];
    while (end < nodes.length) {
      const next = area + nodes[end].size * scale;
      const squared = (next / side) ** 2;
      const ratio = Math.max((nodes[start].size * scale) / squared, squared / (nodes[end].size * scale));
      if (ratio > worst) break;
      [end, area, worst] = [end + 1, next, ratio];
    }
    const [depth, upright] = [area / side, width >= height];
    let along = 0;
    for (const node of nodes.slice(start, end)) {
      const length = (node.size * scale) / depth;
      yield [node, upright ? { x, y: y + along, width: depth, height: length } : { x: x + along, y, width: length, height: depth }];
      along += length;
    }
    if (upright) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
    start = end;
  }
}

/** A folder's children, with those too small to see merged into one tile for each state. */
function tilesOf(folder, area) {
  const [tiles, rest] = [[], {}];
  for (const child of folder.children.values()) {
    if ((child.size / folder.size) * area >= SMALLEST_TILE) tiles.push(child);
    else for (const [state, size] of Object.entries(child.states)) rest[state] = (rest[state] ?? 0) + size;
  }
  for (const [state, size] of Object.entries(rest)) {
    // A failure stays visible, however small it is.
    const least = state === "failed" ? Math.min(1, SMALLEST_TILE / area) * folder.size : 0;
    tiles.push({ name: "smaller files", merged: true, parent: folder, size: Math.max(size, least), states: { [state]: size }, children: new Map() });
  }
  return tiles.sort((a, b) => b.size - a.size);
}

function startTreemap(map) {
  let shown = fileTree(map.dataset.root, JSON.parse($("#files").textContent));
  const pathOf = (node) => (node.parent ? pathOf(node.parent) + node.name : "");

  function zoom(folder) {
    shown = folder;
    draw();
    $("#crumbs button:last-child").focus();
  }

  function drawTile(node, box, depth) {
    const isFolder = node.children.size > 0;
    const tile = element(isFolder ? "button" : "div", { className: "tile" });
    const labelled = box.width > 44 && box.height > (isFolder ? 2.2 : 1) * LABEL_HEIGHT;
    tile.style.cssText = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
    if (labelled && !node.merged) tile.append(element("span", { textContent: visible(node.name) }));
    map.append(tile);
    if (!isFolder) {
      tile.dataset.state = Object.keys(node.states)[0];
      tile.title = `${visible(pathOf(node))}: ${tile.dataset.state}`;
      if (node.parent !== shown) tile.onclick = () => zoom(node.parent);
      return;
    }
    tile.title = tile.ariaLabel = `${visible(pathOf(node))}: ${counted(node.count, "path")}${node.states.failed ? ", with gaps" : ""}`;
    tile.tabIndex = depth ? -1 : 0;
    tile.onclick = () => zoom(node);
    const [top, edge] = labelled ? [LABEL_HEIGHT, 3] : [0, 0];
    drawFolder(node, { x: box.x + edge, y: box.y + top, width: box.width - 2 * edge, height: box.height - top - edge }, depth + 1);
  }

  function drawFolder(folder, box, depth) {
    for (const [node, place] of squarify(tilesOf(folder, box.width * box.height), box)) drawTile(node, place, depth);
  }

  function draw() {
    map.replaceChildren();
    if (map.clientWidth) drawFolder(shown, { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight }, 0);
    const crumbs = [];
    for (let folder = shown; folder; folder = folder.parent) {
      const textContent = visible(folder.name.replace(/\/$/, ""));
      crumbs.unshift("/", element("button", { textContent, onclick: () => zoom(folder) }));
    }
    $("#crumbs").replaceChildren(...crumbs.slice(1));
  }

  new ResizeObserver(draw).observe(map);
}
