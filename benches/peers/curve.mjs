// Samples the waypoints on stdin with three.js. Prints the best time in seconds, and the points.
import { readFileSync } from "node:fs";
import { CatmullRomCurve3, Vector3 } from "three";

const { waypoints, smooth, rounds } = JSON.parse(readFileSync(0, "utf8"));
const curve = new CatmullRomCurve3(waypoints.map(([x, y]) => new Vector3(x, 0, y)), false, "centripetal");
const steps = (waypoints.length - 1) * (smooth - 1);
// One target and one flat array, so that no point is allocated.
const [point, points] = [new Vector3(), new Float64Array(2 * (steps + 1))];
let seconds = Infinity;
for (let round = 0; round < rounds; round++) {
  const start = performance.now();
  for (let step = 0; step <= steps; step++) {
    curve.getPoint(step / steps, point);
    points[2 * step] = point.x;
    points[2 * step + 1] = point.z;
  }
  seconds = Math.min(seconds, (performance.now() - start) / 1000);
}
console.log(JSON.stringify([seconds, Array.from(points)]));
