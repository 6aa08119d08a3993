// Draws the marks of ui/kit/marks.py, and only where they have changed. A box is [left, top, width, height].

const images = new Map();
let marks = [];

export async function receiveImages({ images: added, forgotten }, files) {
  forgetImages(forgotten);
  let end = 0;
  const decode = async ([number, length, isSmooth, isMirrored]) => {
    const bitmap = await createImageBitmap(new Blob([files.subarray(end, (end += length))]));
    images.set(number, { bitmap: isMirrored ? await wholeOf(bitmap) : bitmap, isSmooth });
  };
  await Promise.all(added.map(decode));
}

function wholeOf(quarter) {
  const { width, height } = quarter;
  const whole = Object.assign(document.createElement("canvas"), { width: 2 * width, height: 2 * height });
  const pen = whole.getContext("2d");
  for (const [across, down] of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
    pen.setTransform(across, 0, 0, down, width, height);
    pen.drawImage(quarter, 0, 0);
  }
  quarter.close();
  return createImageBitmap(whole);
}

export function forgetImages(numbers = [...images.keys()]) {
  for (const number of numbers) {
    images.get(number).bitmap.close();
    images.delete(number);
  }
}

export function redraw(pen, { size, background, runs }) {
  const before = new Set(marks);
  marks = runs.flatMap(([start, stop, added]) => [...marks.slice(start, stop), ...added.map(markOf)]);
  const added = marks.filter((mark) => !before.delete(mark));
  const changed = added.length === marks.length ? [[0, 0, ...size]] : [...before, ...added].map(seenPart);
  for (const area of merged(changed)) {
    clipped(pen, area, () => {
      pen.fillStyle = background;
      pen.fillRect(...area);
      for (const mark of marks) if (overlaps(area, seenPart(mark))) clipped(pen, mark.clip, () => draw(pen, mark));
    });
  }
}

function markOf(sent) {
  if (!Array.isArray(sent)) return sent;
  const [image, box, alpha, edge, isHollow, clip] = sent;
  return { image, box, alpha, edge, isHollow, clip };
}

const seenPart = ({ box, clip }) => clip ?? box;

const overlaps = ([x, y, width, height], [left, top, across, down]) =>
  x < left + across && left < x + width && y < top + down && top < y + height;

function around([x, y, width, height], [left, top, across, down]) {
  const corner = [Math.min(x, left), Math.min(y, top)];
  return [...corner, Math.max(x + width, left + across) - corner[0], Math.max(y + height, top + down) - corner[1]];
}

// Boxes that cover all of these, and no pixel twice.
function merged(boxes) {
  const apart = [];
  for (let box of boxes) {
    for (let place; (place = apart.findIndex((other) => overlaps(box, other))) >= 0; ) {
      box = around(box, ...apart.splice(place, 1));
    }
    apart.push(box);
  }
  return apart;
}

function clipped(pen, box, drawIt) {
  if (!box) return drawIt();
  pen.save();
  pen.beginPath();
  pen.rect(...box);
  pen.clip();
  drawIt();
  pen.restore();
}

function draw(pen, mark) {
  pen.globalAlpha = mark.alpha ?? 1;
  (mark.corners ? drawPolygon : drawStamp)(pen, mark);
}

function drawPolygon(pen, { corners, colour, stroke }) {
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: stroke, lineJoin: "round" });
  pen.beginPath();
  for (const corner of corners) pen.lineTo(...corner);
  pen.closePath();
  pen[stroke ? "stroke" : "fill"]();
}

function drawStamp(pen, { image, box, edge, isHollow }) {
  const { bitmap, isSmooth } = images.get(image);
  pen.imageSmoothingEnabled = isSmooth;
  if (!edge) return pen.drawImage(bitmap, ...box);
  // Where each patch starts and how long it is, in the bitmap and then in the picture.
  const cuts = (start, length) => [
    [0, edge, start, edge],
    [edge, 1, start + edge, length - 2 * edge],
    [edge, edge, start + length - edge, edge],
  ];
  for (const [row, [v, down, y, height]] of cuts(box[1], box[3]).entries()) {
    for (const [column, [u, across, x, width]] of cuts(box[0], box[2]).entries()) {
      if (!(isHollow && row === 1 && column === 1)) pen.drawImage(bitmap, u, v, across, down, x, y, width, height);
    }
  }
}
