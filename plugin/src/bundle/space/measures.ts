/** Thousandths of a stud are as exact as anyone needs. */
export function rounded(value: number): number {
  return math.round(value * 1000) / 1000 + 0;
}

export function listed({ X, Y, Z }: Vector3): number[] {
  return [rounded(X), rounded(Y), rounded(Z)];
}

export function flat({ X, Z }: Vector3): Vector3 {
  return new Vector3(X, 0, Z);
}

/** The point of a box that is nearest to `point`. */
export function nearestInBox(frame: CFrame, size: Vector3, point: Vector3): Vector3 {
  const half = size.div(2);
  return frame.PointToWorldSpace(frame.PointToObjectSpace(point).Min(half).Max(half.mul(-1)));
}
