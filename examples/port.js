// The lasso path and PLS in plain JavaScript and float64, written from the specification alone. To grade it:
//   larscheck check --exec "node examples/port.js" --method lasso --method pls --supports t --supports positive
// It also answers the methods lar, forward.stagewise and stepwise.
// "§" names a section of the specification. A matrix is a list of its columns.
"use strict";

const EPS = Number.EPSILON; // §8: ε
const TAU = 64 * EPS; // §8: τ
const NEAR = 1e-5; // §8, rules 3 and 4

// ---- Vectors ----

const zeros = (n) => new Array(n).fill(0);
const sum = (v) => v.reduce((total, x) => total + x, 0);
const dot = (u, v) => u.reduce((total, x, i) => total + x * v[i], 0);
const norm = (v) => Math.hypot(...v); // does not overflow where the sum of squares would
const norm1 = (v) => sum(v.map(Math.abs));
const scale = (k, v) => v.map((x) => k * x);
const divide = (v, k) => v.map((x) => x / k);
const addScaled = (u, k, v) => u.map((x, i) => x + k * v[i]); // u + kv
const products = (M, v) => M.map((column) => dot(column, v)); // Mᵀv
const combine = (M, w, n) => M.reduce((total, column, i) => addScaled(total, w[i], column), zeros(n)); // Mw
const weighted = (v, lengths) => dot(v.map(Math.abs), lengths); // Σ|v_j|‖x_j‖

// §8: subtract the projection on Q twice, so that v = Q·along + rest.
function orthogonalise(v, Q) {
  let rest = v;
  let along = zeros(Q.length);
  for (let pass = 0; pass < 2; pass++) {
    const h = products(Q, rest);
    rest = addScaled(rest, -1, combine(Q, h, v.length));
    along = addScaled(along, 1, h);
  }
  return { along, rest };
}

// R⁻¹b, for an upper triangular R.
function solve(R, b) {
  const x = [...b];
  for (let j = R.length - 1; j >= 0; j--) {
    x[j] /= R[j][j];
    for (let i = 0; i < j; i++) x[i] -= R[j][i] * x[j];
  }
  return x;
}

// ---- The active set: §3, kept as X_A = QR as in §8 ----

class ActiveSet {
  constructor(X, y) {
    Object.assign(this, { X, y, lengths: X.map(norm), members: [], Q: [], R: [], z: [] });
    this.renew();
  }

  has(j) {
    return this.members.some((member) => member.j === j);
  }

  // §8 "Rank": the distance d_j of x_j from the span, and whether j may enter.
  place(j) {
    return (this.places[j] ??= this.measure(j));
  }

  measure(j) {
    const { along, rest } = orthogonalise(this.X[j], this.Q);
    const d = norm(rest);
    const full = this.members.length >= Math.min(this.y.length, this.X.length);
    const inSpan = full || d <= TAU * (this.lengths[j] + weighted(solve(this.R, along), this.activeLengths));
    return { d, mayEnter: !inSpan && !this.has(j) };
  }

  candidates() {
    return [...this.X.keys()].filter((j) => this.place(j).mayEnter);
  }

  // §3: a column in the span is not added.
  add(member) {
    if (!this.place(member.j).mayEnter) return;
    this.append(member);
    this.renew();
  }

  // §8: after a removal, build the factors again from that place on.
  removeAt(i) {
    const later = this.members.slice(i + 1);
    for (const list of [this.members, this.Q, this.R, this.z]) list.length = i;
    for (const member of later) this.append(member);
    this.renew();
  }

  // §8: one more column of Q and of R, and one more entry of z = R⁻ᵀ1.
  append(member) {
    const { along, rest } = orthogonalise(scale(member.s, this.X[member.j]), this.Q);
    const d = norm(rest);
    this.members.push(member);
    this.Q.push(divide(rest, d));
    this.R.push([...along, d]);
    this.z.push((1 - dot(along, this.z)) / d);
  }

  // §8 "Weights": G⁻¹1 = R⁻¹z, with its rounding set to 0, and X_A G⁻¹1 = Qz.
  renew() {
    this.activeLengths = this.members.map(({ j }) => this.lengths[j]);
    const v = solve(this.R, this.z);
    const rounding = TAU * weighted(v, this.activeLengths);
    this.weights = v.map((x, i) => (Math.abs(x) * this.activeLengths[i] <= rounding ? 0 : x));
    this.Qz = combine(this.Q, this.z, this.y.length);
    this.places = [];
  }

  overtakes({ j, s }) {
    return 1 - s * dot(this.X[j], this.Qz) > TAU * this.lengths[j] * norm(this.z);
  }

  // β with s_j b_i added to each active coefficient.
  move(beta, b) {
    const moved = [...beta];
    this.members.forEach(({ j, s }, i) => (moved[j] += s * b[i]));
    return moved;
  }

  // §8: the size of a fit.
  size(beta) {
    return norm(this.y) + weighted(beta, this.lengths);
  }

  // §8: e_j, the rounding of c_j at a point, as a function of j.
  roundingAt({ beta, r }) {
    const [length, size] = [norm(r), this.size(beta)];
    return (j) => TAU * (this.lengths[j] * length + this.place(j).d * size);
  }
}

// ---- Ties, drops and rank: §3 ----

function chooseActive(active, tied, isBound) {
  const waiting = bringIn(active, tied, isBound);
  for (;;) {
    const i = waiting.sort((a, b) => a.j - b.j).findIndex((member) => active.overtakes(member));
    if (i < 0) return;
    waiting.push(...bringIn(active, waiting.splice(i, 1), isBound));
  }
}

// Add the entrants, take out the bound variables that would move the wrong way, and return all that are left out.
function bringIn(active, entrants, isBound) {
  const before = active.weights;
  for (const member of entrants) active.add(member);
  const out = entrants.filter(({ j }) => !active.has(j));
  let weights = active.members.map((_, i) => before[i] ?? 0);
  for (let block; (block = firstBlocked(active, weights, isBound)); ) {
    weights = weights.map((w, i) => w + block.share * (active.weights[i] - w)).filter((_, i) => i !== block.i);
    out.push(active.members[block.i]);
    active.removeAt(block.i);
  }
  return out;
}

// The place of the bound variable whose weight reaches 0 first on the way to G⁻¹1, or null.
function firstBlocked(active, weights, isBound) {
  let first = null;
  active.weights.forEach((goal, i) => {
    if (goal > 0 || !isBound(active.members[i].j)) return;
    const share = weights[i] > 0 ? weights[i] / (weights[i] - goal) : 0;
    if (!first || share < first.share) first = { share, i };
  });
  return first;
}

// ---- The path: §2. A point is { beta, r, c, C, C0 }, where C0 is the Ĉ₀ of §8 ----

const LAR = { isBound: () => false };
const LASSO = { isBound: (b) => b === 0, drops: true };
const STAGEWISE = { isBound: () => true };

const strength = (c, variant) => (variant.positive ? c : Math.abs(c));
const fraction = (top, bottom) => (top > 0 && bottom > 0 ? top / bottom : Infinity);

function* leastAngleSteps(X, y, variant) {
  const active = new ActiveSet(X, y);
  let here = correctFit(active, zeros(X.length), y, variant);
  while (here.C > 0) {
    chooseActive(active, mostCorrelated(active, here, variant), (j) => variant.isBound(here.beta[j]));
    const line = equiangular(active);
    const drop = variant.drops ? dropTime(active, here, line) : Infinity;
    const gamma = Math.min(entryTime(active, here, line, variant), drop, here.C / line.k);
    here = correct(active, here, line, update(active, here, line, gamma), variant);
    yield here;
  }
}

function mostCorrelated(active, { c, C }, variant) {
  const tied = [...c.keys()].filter((j) => strength(c[j], variant) === C && !active.has(j));
  return tied.map((j) => ({ j, s: Math.sign(c[j]) }));
}

function equiangular(active) {
  const k = 1 / norm(active.z);
  const u = scale(k, active.Qz);
  return { k, w: scale(k, active.weights), u, a: products(active.X, u) };
}

function entryTime(active, { c, C }, { k, a }, variant) {
  const time = (j, s) => fraction(C - s * c[j], k - s * a[j]);
  return Math.min(...active.candidates().map((j) => Math.min(time(j, 1), variant.positive ? Infinity : time(j, -1))));
}

function dropTime(active, { beta }, { w }) {
  return Math.min(...active.members.map(({ j, s }, i) => fraction(s * beta[j], -w[i])));
}

function update(active, { beta, r, c, C, C0 }, { k, w, u, a }, gamma) {
  const moved = active.move(beta, scale(gamma, w));
  return { beta: moved, r: addScaled(r, -gamma, u), c: addScaled(c, -gamma, a), C: C - gamma * k, C0 };
}

// ---- Stepwise: §5 ----

function* stepwiseSteps(X, y) {
  const active = new ActiveSet(X, y);
  let here = correctFit(active, zeros(X.length), y, LAR);
  while (here.C > 0) {
    for (const member of mostCorrelated(active, here, LAR)) active.add(member);
    const { along, rest } = orthogonalise(here.r, active.Q);
    here = correctFit(active, active.move(here.beta, solve(active.R, along)), rest, LAR);
    yield here;
  }
}

// ---- Rounding on a path: §8 ----

function correct(active, start, line, proposed, variant) {
  let end = proposed;
  if (proposed.C < start.C0 / 20) {
    const goTo = (C) => refresh(active, update(active, start, line, (start.C - C) / line.k), C);
    const last = goTo(0); // rule 1
    if (isEnd(active, last, variant)) return clearSmall(active, last);
    end = goTo(Math.max(Math.min((start.C + proposed.C) / 2, 2 * proposed.C), start.C / 1e6)); // rule 2
  }
  if (variant.drops) end = settleDrops(active, start, end);
  return settleTies(active, levelActive(active, end), variant);
}

function refresh(active, point, C) {
  const h = addScaled(products(active.Q, point.r), -C, active.z);
  const r = addScaled(point.r, -1, combine(active.Q, h, point.r.length));
  return { beta: active.move(point.beta, solve(active.R, h)), r, c: products(active.X, r), C, C0: C };
}

// Rule 1: nothing is left to enter, and no lasso coefficient has crossed 0.
function isEnd(active, point, variant) {
  const [e, small] = [active.roundingAt(point), TAU * active.size(point.beta)];
  if (active.candidates().some((j) => strength(point.c[j], variant) > e(j))) return false;
  return !variant.drops || active.members.every(({ j, s }) => s * point.beta[j] * active.lengths[j] >= -small);
}

function clearSmall(active, point) {
  const small = TAU * active.size(point.beta);
  return { ...point, beta: point.beta.map((b, j) => (Math.abs(b) * active.lengths[j] <= small ? 0 : b)) };
}

// Rule 3.
function settleDrops(active, start, end) {
  const [beta, small] = [[...end.beta], TAU * active.size(end.beta)];
  for (const { j, s } of active.members) {
    const [was, now] = [s * start.beta[j], s * beta[j]];
    if (now <= TAU * was || (now <= NEAR * was && Math.abs(now) * active.lengths[j] <= small)) beta[j] = 0;
  }
  return { ...end, beta };
}

// Rule 4, for the active variables.
function levelActive(active, point) {
  const c = [...point.c];
  for (const { j, s } of active.members) c[j] = s * point.C;
  return { ...point, c };
}

// Rule 4, for the inactive variables.
function settleTies(active, point, variant) {
  const [{ C }, e] = [point, active.roundingAt(point)];
  const ties = (value, j) => !active.has(j) && value >= (1 - NEAR) * C && value >= C - e(j);
  return { ...point, c: point.c.map((c, j) => (ties(strength(c, variant), j) ? Math.sign(c) * C : c)) };
}

// correct_fit: the point for β and r, with Ĉ taken from the correlations that stand above their rounding.
function correctFit(active, beta, r, variant) {
  const [c, e, candidates] = [products(active.X, r), active.roundingAt({ beta, r }), active.candidates()];
  const value = (j) => strength(c[j], variant);
  const C = Math.max(0, ...candidates.filter((j) => value(j) > e(j)).map(value));
  for (const j of candidates) if (value(j) > C) c[j] = 0;
  return settleTies(active, { beta, r, c, C, C0: C }, variant);
}

// "When the digits run out": fail at the first row whose Xᵀ(y − Xβ) is not the c that was carried.
function* checkedRows(X, y, points) {
  const lengths = X.map(norm);
  for (const { beta, c } of points) {
    const fresh = products(X, addScaled(y, -1, combine(X, beta, y.length)));
    const rounding = 8 * TAU * (norm(y) + weighted(beta, lengths));
    if (!fresh.every((value, j) => Math.abs(value - c[j]) <= rounding * lengths[j])) {
      throw new Error("the digits ran out");
    }
    yield beta;
  }
}

// ---- The stop at ‖β‖₁ = t: §4 ----

function path(X, y, points, t) {
  const rows = [zeros(X.length)];
  if (t === 0) return rows;
  for (const beta of checkedRows(X, y, points)) {
    const reached = norm1(beta);
    if (t < Infinity && Math.abs(reached - t) <= TAU * t) return [...rows, beta];
    if (reached > t) return [...rows, cutShort(rows.at(-1), beta, t)];
    rows.push(beta);
  }
  return rows;
}

// The norm is linear between the places where a coefficient crosses 0.
function cutShort(beta0, beta1, t) {
  const at = (share) => beta0.map((b, j) => b + share * (beta1[j] - b));
  const cuts = beta0.flatMap((b, j) => (Math.sign(b) * Math.sign(beta1[j]) < 0 ? [b / (b - beta1[j])] : []));
  let [before, t0] = [0, norm1(beta0)];
  for (const cut of [...cuts.sort((a, b) => a - b), 1]) {
    const t1 = norm1(at(cut));
    if (t1 >= t) return at(before + ((cut - before) * (t - t0)) / (t1 - t0));
    [before, t0] = [cut, t1];
  }
  return beta1;
}

// ---- PLS: §6, computed as in §8 ----

// Rule 1: the next φ at length 1, or null if it is 0.
function plsWeights(X, lengths, r, Phi) {
  const rounding = 4 * EPS * norm(r);
  const raw = products(X, r).map((value, j) => (Math.abs(value) <= rounding * lengths[j] ? 0 : value));
  const phi = orthogonalise(raw, Phi).rest;
  return norm(phi) > 0 ? divide(phi, norm(phi)) : null;
}

// Rules 2 to 4: each component's θ_m r_m.
function* plsSteps(X, y) {
  const lengths = X.map(norm);
  const [Z, Phi, P, R] = [[], [], [], []];
  while (Z.length < Math.min(y.length, X.length)) {
    const phi = plsWeights(X, lengths, orthogonalise(y, Z).rest, Phi);
    if (!phi) return;
    const z = orthogonalise(combine(X, phi, y.length), Z).rest;
    if (norm(z) <= TAU * weighted(phi, lengths) || Math.abs(dot(z, y)) <= 4 * EPS * norm(z) * norm(y)) return;
    R.push(addScaled(phi, -1, combine(R, products(P, phi), X.length)));
    P.push(divide(products(X, z), dot(z, z)));
    Z.push(divide(z, norm(z)));
    Phi.push(phi);
    yield scale(dot(z, y) / dot(z, z), R.at(-1));
  }
}

// §6: rows 0 to M. Once PLS has stopped, they repeat the last one.
function pls(X, y, M) {
  const [rows, steps] = [[zeros(X.length)], plsSteps(X, y)];
  while (rows.length <= M) rows.push(addScaled(rows.at(-1), 1, steps.next().value ?? zeros(X.length)));
  return rows;
}

// ---- The protocol: §9 ----

const PATHS = new Map([
  ["lar", (X, y) => leastAngleSteps(X, y, LAR)],
  ["lasso", (X, y, positive) => leastAngleSteps(X, y, { ...LASSO, positive })],
  ["forward.stagewise", (X, y) => leastAngleSteps(X, y, STAGEWISE)],
  ["stepwise", stepwiseSteps],
]);

function fit({ method, X: rows, y, t, positive, ncomp }) {
  const X = rows[0].map((_, j) => rows.map((row) => row[j]));
  if (method === "pls") return pls(X, y, ncomp);
  if (PATHS.has(method)) return path(X, y, PATHS.get(method)(X, y, positive), t ?? Infinity);
  throw new Error(`unknown method: ${method}`);
}

function answer(request) {
  try {
    return { id: request.id, beta: fit(request) };
  } catch (error) {
    return { id: request.id, error: error.message };
  }
}

// JSON.stringify prints as many digits as it takes to read the same float64 back.
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => line.trim() && console.log(JSON.stringify(answer(JSON.parse(line)))));
