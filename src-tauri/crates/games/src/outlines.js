// Simplifies a map's outlines inside the page, where they can run to tens of megabytes.

// At 18 bytes a point at the very most, this keeps a whole map under 5 MB.
const MOST_POINTS = 240_000;
// A region keeps this many of its points, however small it is.
const FEWEST_POINTS = 6;
const PER_DEGREE = 1000;

/** For each point of a closed ring, the error in degrees below which Douglas and Peucker's method keeps it. */
function weights(ring) {
  const weight = new Float32Array(ring.length);
  const spans = [[0, ring.length - 1, Infinity]];
  while (spans.length > 0) {
    const [first, last, ceiling] = spans.pop();
    const [[ax, ay], [bx, by]] = [ring[first], ring[last]];
    const length = Math.hypot(bx - ax, by - ay);
    let [farthest, most] = [first, 0];
    for (let at = first + 1; at < last; at++) {
      const [x, y] = [ring[at][0] - ax, ring[at][1] - ay];
      const distance = length ? Math.abs(x * (by - ay) - y * (bx - ax)) / length : Math.hypot(x, y);
      if (distance > most) [farthest, most] = [at, distance];
    }
    if (farthest === first) continue;
    weight[farthest] = Math.min(most, ceiling);
    spans.push([first, farthest, weight[farthest]], [farthest, last, weight[farthest]]);
  }
  // The ends weigh as much as the heaviest point, so that they are counted whenever the ring is kept.
  weight[0] = weight[ring.length - 1] = weight.reduce((a, b) => Math.max(a, b), 0);
  return weight;
}

/** The weight that fewer than `count` of these exceed. */
function cut(lists, count) {
  const all = new Float32Array(lists.reduce((sum, list) => sum + list.length, 0));
  lists.reduce((at, list) => {
    all.set(list, at);
    return at + list.length;
  }, 0);
  return all.sort().at(-count) ?? 0;
}

function polygons(geometry) {
  const all = { Polygon: [geometry?.coordinates], MultiPolygon: geometry?.coordinates }[geometry?.type] ?? [];
  const weighed = (ring) => ({ ring, weight: weights(ring) });
  return all.map((rings) => rings.filter((ring) => ring.length > 3).map(weighed));
}

const weightsOf = (shape) => shape.flat().map(({ weight }) => weight);
const rounded = ([x, y]) => [x, y].map((degrees) => Math.round(degrees * PER_DEGREE) / PER_DEGREE);

/** From GeoJSON geometries to the coordinates of as many MultiPolygons. */
function simplified(geometries) {
  const shapes = geometries.map(polygons);
  const tolerance = cut(shapes.flatMap(weightsOf), Math.max(1, MOST_POINTS - FEWEST_POINTS * shapes.length));
  return shapes.map((shape) => {
    const least = cut(weightsOf(shape), FEWEST_POINTS);
    const isKept = (weight) => weight > tolerance || (weight > 0 && weight >= least);
    const thinned = ({ ring, weight }) => ring.filter((_, at) => isKept(weight[at])).map(rounded);
    const pieces = shape.map((rings) => rings.map(thinned)).filter(([edge]) => edge?.length > 3);
    return pieces.map((rings) => rings.filter((ring) => ring.length > 3));
  });
}

export default () => ({ simplified });
