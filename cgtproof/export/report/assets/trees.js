// Trees drawn the textbook way: Left's moves go down to the left, and Right's to the right.
// A tree is {label, sides: [Left's subtrees, Right's], cut}, where the label is an element.

const GAP = 16;
const SLANT = 18;
const DROP = 34;
const SVG = "http://www.w3.org/2000/svg";
const LEAST_SCALE = 0.7;

// The frame must be in the page and not hidden, since labels are measured.
function drawTree(frame, tree) {
  const lines = document.createElementNS(SVG, "svg");
  const canvas = element("div", { class: "tree" }, lines, nodesOf(tree));
  const holder = element("div", {}, canvas);
  frame.replaceChildren(holder);
  const heights = [];
  const layout = laidOut(tree, 0, heights);
  const low = Math.min(...layout.outline.map(([a]) => a));
  const width = Math.max(...layout.outline.map(([, b]) => b)) - low;
  const drop = Math.max(DROP, Math.min(width / 14, 2 * DROP));
  const tops = heights.reduce((found, height) => [...found, found.at(-1) + height + drop], [0]);
  place(layout, -low, tops, lines);
  // A wide tree shrinks a little, and then scrolls, starting at its root.
  const scale = Math.max(LEAST_SCALE, Math.min(1, (frame.clientWidth - GAP) / width));
  canvas.style.transform = `scale(${scale})`;
  holder.style.width = `${width * scale}px`;
  holder.style.height = `${(tops.at(-1) - drop) * scale}px`;
  frame.scrollLeft = -low * scale - frame.clientWidth / 2;
}

function nodesOf(tree) {
  const more = tree.cut && element("span", { class: "cut", title: "More moves" }, "⋮");
  tree.node = element("div", { class: "node" }, tree.label, more);
  return [tree.node, ...tree.sides.flat().flatMap(nodesOf)];
}

// Subtrees are packed as closely as their outlines allow. An outline has each level's extent.
function laidOut(tree, depth, heights) {
  const { offsetWidth: width, offsetHeight: height } = tree.node;
  heights[depth] = Math.max(heights[depth] ?? 0, height);
  const lefts = tree.sides[0].length;
  const branches = tree.sides.flat().map((branch) => laidOut(branch, depth + 1, heights));
  const below = [];
  branches.forEach((branch, index) => {
    const clear = branch.outline.slice(0, below.length).map(([a], i) => below[i][1] + GAP - a);
    if (index && index === lefts) clear.push(branches[index - 1].x + 2 * SLANT);
    branch.x = Math.max(0, ...clear);
    branch.side = SIDES[Number(index >= lefts)];
    branch.outline.forEach(([a, b], i) => (below[i] = [below[i]?.[0] ?? a + branch.x, b + branch.x]));
  });
  const centre = between(branches[lefts - 1]?.x, branches[lefts]?.x);
  for (const branch of branches) branch.x -= centre;
  const outline = [[-width / 2, width / 2], ...below.map(([a, b]) => [a - centre, b - centre])];
  return { node: tree.node, width, height, branches, outline };
}

function between(left, right) {
  if (left === undefined) return right === undefined ? 0 : right - SLANT;
  return right === undefined ? left + SLANT : (left + right) / 2;
}

function place(layout, x, [top, ...tops], lines) {
  layout.node.style.left = `${x - layout.width / 2}px`;
  layout.node.style.top = `${top}px`;
  for (const branch of layout.branches) {
    const line = document.createElementNS(SVG, "line");
    const ends = { x1: x, y1: top + layout.height + 1, x2: x + branch.x, y2: tops[0] - 2 };
    for (const [key, value] of Object.entries(ends)) line.setAttribute(key, value);
    line.setAttribute("class", branch.side);
    lines.append(line);
    place(branch, x + branch.x, tops, lines);
  }
}

function treeFrame(name) {
  return element("div", { class: "frame", tabindex: 0, role: "group", "aria-label": name });
}
