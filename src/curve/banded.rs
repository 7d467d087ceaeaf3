//! Least squares in which each term ties at most three neighbouring unknowns, solved in linear time.

/// The normal equations of such a sum: a symmetric matrix of five diagonals, and its right-hand side.
#[derive(Clone, Debug, Default)]
pub(super) struct Banded {
    /// Each row's diagonal, the two entries to its right, and its right-hand side. Two spare rows follow the
    /// last unknown's, so that no term needs a test for the end.
    rows: Vec<[f64; 4]>,
}

impl Banded {
    /// A sum that holds each of `count` unknowns at zero, too weakly to matter unless no other term has it.
    pub(super) fn new(count: usize) -> Self {
        Self { rows: vec![[1e-9, 0.0, 0.0, 0.0]; count + 2] }
    }

    /// Becomes a copy of `other`, in its own memory.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.rows.clone_from(&other.rows);
    }

    /// Adds `weight * (factors · x - target)²`, where `x` are the three unknowns from `first` on.
    #[inline]
    pub(super) fn add(&mut self, first: usize, [a, b, c]: [f64; 3], target: f64, weight: f64) {
        self.add_pair(first, [a, b], target, weight);
        let rows = &mut self.rows[first..first + 3];
        rows[0][2] += weight * a * c;
        rows[1][1] += weight * b * c;
        rows[2][0] += weight * c * c;
        rows[2][3] += weight * c * target;
    }

    /// The same for two unknowns.
    #[inline]
    pub(super) fn add_pair(&mut self, first: usize, [a, b]: [f64; 2], target: f64, weight: f64) {
        let rows = &mut self.rows[first..first + 2];
        rows[0][0] += weight * a * a;
        rows[0][1] += weight * a * b;
        rows[0][3] += weight * a * target;
        rows[1][0] += weight * b * b;
        rows[1][3] += weight * b * target;
    }

    /// Adds `2 * slope * x`, where `x` is the unknown `index`.
    pub(super) fn add_slope(&mut self, index: usize, slope: f64) {
        self.rows[index][3] -= slope;
    }

    /// Writes the unknowns that make the sum least, by Gaussian elimination. This uses the equations up.
    pub(super) fn solve(&mut self, unknowns: &mut [f64]) {
        for index in 0..unknowns.len() {
            let rows = &mut self.rows[index..index + 3];
            let [diagonal, next, far, right] = rows[0];
            let scale = 1.0 / diagonal;
            rows[0] = [1.0, next * scale, far * scale, right * scale];
            rows[1][0] -= next * next * scale;
            rows[1][1] -= next * far * scale;
            rows[1][3] -= next * right * scale;
            rows[2][0] -= far * far * scale;
            rows[2][3] -= far * right * scale;
        }
        let mut after = [0.0; 2];
        for (unknown, &[_, next, far, right]) in unknowns.iter_mut().zip(&self.rows).rev() {
            *unknown = right - far * after[1] - next * after[0];
            after = [*unknown, after[0]];
        }
    }
}
