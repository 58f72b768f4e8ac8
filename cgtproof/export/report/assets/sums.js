// Positions as the kernel adds them up: a dyadic number, ups, a nimber, and copies of atoms.

class Sum {
  // The number is `top / 2^places`. `atoms` maps each key to its copies, which are never 0.
  constructor(top = 0n, places = 0n, ups = 0, nimber = 0, atoms = new Map()) {
    Object.assign(this, { top, places, ups, nimber, atoms });
  }

  static of(key, sign) {
    return new Sum().plus(new Sum(0n, 0n, 0, 0, new Map([[key, 1]])), sign || 1);
  }

  plus(other, copies = 1) {
    const atoms = new Map(this.atoms);
    for (const [key, count] of other.atoms) {
      const total = (atoms.get(key) ?? 0) + copies * count;
      const kept = key.startsWith("=") ? Math.abs(total % 2) : total;
      if (kept) atoms.set(key, kept);
      else atoms.delete(key);
    }
    const places = this.places > other.places ? this.places : other.places;
    const top = (this.top << (places - this.places)) + BigInt(copies) * (other.top << (places - other.places));
    const nimber = this.nimber ^ (copies % 2 ? other.nimber : 0);
    return new Sum(top, places, this.ups + copies * other.ups, nimber, atoms);
  }

  minus(other) {
    return this.plus(other, -1);
  }

  get isZero() {
    return !(this.top || this.ups || this.nimber || this.atoms.size);
  }

  // Whether it is a number, ups and a nimber that are together at least 0.
  get isSafe() {
    const { top, ups, nimber, atoms } = this;
    if (atoms.size || top) return !atoms.size && top > 0n;
    return ups > 1 || (ups === 1 && nimber !== 1) || (ups === 0 && nimber === 0);
  }
}

const NOTHING = new Sum();

// A flat list of numbers and their copies, as pairs.
function pairs(flat) {
  return Array.from({ length: flat.length / 2 }, (_, i) => flat.slice(2 * i, 2 * i + 2));
}
