//! The published measures of colour difference.

use glam::{DVec2, DVec3, dvec3};

/// The rows of the matrix from linear sRGB to CIE XYZ. Each adds up to that part of the white, D65.
const X: DVec3 = dvec3(0.4124, 0.3576, 0.1805);
const Y: DVec3 = dvec3(0.2126, 0.7152, 0.0722);
const Z: DVec3 = dvec3(0.0193, 0.1192, 0.9505);

/// The contrast ratio of WCAG 2, of two colours in linear sRGB.
pub fn luminance_ratio(one: DVec3, other: DVec3) -> f64 {
    const FLARE: f64 = 0.05;
    let [one, other] = [one, other].map(|light| Y.dot(light) + FLARE);
    one.max(other) / one.min(other)
}

/// CIELAB under D65, of linear sRGB. The `color` crate's is under D50.
pub fn lab(light: DVec3) -> DVec3 {
    const KNEE: f64 = 6.0 / 29.0;
    let [x, y, z] = [X, Y, Z].map(|row| {
        let share = row.dot(light) / row.element_sum();
        if share > KNEE * KNEE * KNEE { share.cbrt() } else { share / (3.0 * KNEE * KNEE) + 4.0 / 29.0 }
    });
    dvec3(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
}

/// The CIEDE2000 difference of two CIELAB colours, as Sharma, Wu and Dalal (2005) state it. Hues are in degrees.
pub fn ciede2000(one: DVec3, other: DVec3) -> f64 {
    let plain = [one, other].map(|lab| DVec2::new(lab.y, lab.z));
    let stretch = 1.5 - 0.5 * vividness(plain[0].length().midpoint(plain[1].length()));
    let stretched = plain.map(|ab| DVec2::new(ab.x * stretch, ab.y));
    let chromas = stretched.map(DVec2::length);
    let hues = stretched.map(|ab| ab.y.atan2(ab.x).to_degrees().rem_euclid(360.0));

    let mut turn = hues[1] - hues[0];
    let mut hue = hues[0].midpoint(hues[1]);
    // Opposite hues do not wrap, whichever way their difference was rounded.
    if turn.abs() > 180.0 + 1e-9 {
        turn -= 360.0_f64.copysign(turn);
        hue = (hue + 180.0) % 360.0;
    }
    let chroma = chromas[0].midpoint(chromas[1]);
    let off_grey = (one.x.midpoint(other.x) - 50.0).powi(2);

    let cos = |degrees: f64| degrees.to_radians().cos();
    let hue_weight = 1.0 - 0.17 * cos(hue - 30.0) + 0.24 * cos(2.0 * hue) + 0.32 * cos(3.0 * hue + 6.0)
        - 0.20 * cos(4.0 * hue - 63.0);
    let in_lightness = (other.x - one.x) / (1.0 + 0.015 * off_grey / (20.0 + off_grey).sqrt());
    let in_chroma = (chromas[1] - chromas[0]) / (1.0 + 0.045 * chroma);
    let in_hue = 2.0 * (chromas[0] * chromas[1]).sqrt() * (turn / 2.0).to_radians().sin()
        / (1.0 + 0.015 * chroma * hue_weight);
    // Among the blues, chroma and hue interact.
    let tilt = 60.0 * (-((hue - 275.0) / 25.0).powi(2)).exp();
    let interaction = -2.0 * vividness(chroma) * tilt.to_radians().sin() * in_chroma * in_hue;
    (dvec3(in_lightness, in_chroma, in_hue).length_squared() + interaction).sqrt()
}

/// From 0 for grey to 1 for a strong colour.
fn vividness(chroma: f64) -> f64 {
    (chroma.powi(7) / (chroma.powi(7) + 25.0_f64.powi(7))).sqrt()
}
