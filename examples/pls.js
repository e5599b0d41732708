// Grade a JavaScript implementation, here PLS:
//
//   larscheck check --exec "node examples/pls.js" --method pls

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const plus = (a, factor, b) => a.map((value, i) => value + factor * b[i]);

function pls(X, y, ncomp) {
  const columns = X[0].map((_, j) => X.map((row) => row[j]));
  const rows = [columns.map(() => 0)];
  const earlier = [];
  let residual = y;
  let first;
  while (rows.length <= ncomp) {
    let r = columns.map((x) => dot(x, residual));
    first ??= dot(r, r);
    if (dot(r, r) <= 1e-28 * first) {
      rows.push(rows.at(-1)); // the Krylov space is used up
      continue;
    }
    let z = X.map((row) => dot(row, r));
    for (const old of earlier) {
      const share = dot(old.z, z) / dot(old.z, old.z);
      [z, r] = [plus(z, -share, old.z), plus(r, -share, old.r)];
    }
    const theta = dot(z, residual) / dot(z, z);
    residual = plus(residual, -theta, z);
    rows.push(plus(rows.at(-1), theta, r));
    earlier.push({ z, r });
  }
  return rows;
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, X, y, ncomp } = JSON.parse(line);
  console.log(JSON.stringify({ id, beta: pls(X, y, ncomp) }));
});
