// The regions' drawn paths as GeoJSON, by undoing the Miller projection that data/draw-map.mjs drew them in.

const SCALE = 1600;
const ORIGIN = [5027, 3300];
const CENTRAL_MERIDIAN = 11;

const degrees = (radians) => (radians * 180) / Math.PI;

function place([x, y]) {
  const latitude = 2.5 * Math.atan(Math.exp((0.8 * (ORIGIN[1] - y)) / SCALE)) - 0.625 * Math.PI;
  return [degrees((x - ORIGIN[0]) / SCALE) + CENTRAL_MERIDIAN, degrees(latitude)];
}

/** A ring is a starting point and then steps from it. */
function ring(path) {
  const numbers = path.match(/-?\d+/g).map(Number);
  const points = [numbers.slice(0, 2)];
  for (let at = 2; at < numbers.length; at += 2) {
    const [x, y] = points.at(-1);
    points.push([x + numbers[at], y + numbers[at + 1]]);
  }
  return [...points, points[0]].map(place);
}

const clockwise = (points) =>
  points.slice(1).reduce((sum, [x, y], i) => sum + (x - points[i][0]) * (y + points[i][1]), 0) > 0;

/** A hole follows the land that it is in, and runs the other way round. */
export function geoJson(path) {
  const coordinates = [];
  for (const points of path.split("M").slice(1).map(ring)) {
    if (clockwise(points) || coordinates.length === 0) coordinates.push([points]);
    else coordinates.at(-1).push(points);
  }
  return JSON.stringify({ type: "MultiPolygon", coordinates });
}
