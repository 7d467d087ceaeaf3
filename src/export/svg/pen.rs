//! Numbers and shapes as SVG spells them.

use std::fmt;

use glam::DVec2;

/// A length in tiles, to a thousandth.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl fmt::Display for Number {
    /// Several times as fast as formatting a float, which is most of the work of a long line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = (self.0.abs() * 1000.0 + 0.5) as u64;
        // Digits are written from the right, and step over one `.` after the third.
        let mut text = [b'.'; 24];
        let mut start = text.len();
        while rest > 0 || start > text.len() - "0.000".len() {
            start -= if start == text.len() - "000".len() { 2 } else { 1 };
            text[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        if self.0 <= -0.0005 {
            f.write_str("-")?;
        }
        let digits = str::from_utf8(&text[start..]).map_err(|_| fmt::Error)?;
        f.write_str(digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// A point in path data.
pub struct Point(pub DVec2);

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Number(self.0.x).fmt(f)?;
        f.write_str(",")?;
        Number(self.0.y).fmt(f)
    }
}

/// Path data for at most half a circle, clockwise to `end`.
pub fn arc(radius: f64, end: DVec2) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "A{} 0 0 1 {}", Point(DVec2::splat(radius)), Point(end)))
}

/// Path data for a whole circle, clockwise like every other shape, so that overlaps stay filled.
pub fn disc(center: DVec2, radius: f64) -> impl fmt::Display {
    let left = center - DVec2::X * radius;
    let right = center + DVec2::X * radius;
    fmt::from_fn(move |f| write!(f, "M{}{}{}z", Point(left), arc(radius, right), arc(radius, left)))
}
