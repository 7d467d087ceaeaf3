//! The shape of the clean ribbon, as the data of one path.

use std::io::{self, Write};

use glam::DVec2;

use super::pen::{Point, arc, disc};
use crate::curve::Line;
use crate::export::Out;
use crate::frame::{Passes, Repeat};
use crate::scene::LineStyle;
use crate::style::{Caps, DASH, Draw, Pattern};

/// Places where the width is sampled, from a key with slopes to its neighbour.
const WIDTH_STEPS: u32 = 64;
/// The cosine of the sharpest turn that needs no round join.
const GENTLE_TURN: f64 = 0.995;
/// A pattern with more repeats than this is too fine to see, and is drawn solid.
const MAX_REPEATS: f64 = 100_000.0;
// The patterns of `shaders/look.wgsl`, which a test draws beside these. Two half lengths, in periods:
const MAX_DOT: f64 = 0.42;
const CHEVRON: f64 = 0.22;
/// How far back a chevron's arms are swept, for each unit across.
const SWEEP: f64 = 0.9;
/// The solid line between dashes and an arrowhead, in lengths of the head.
const NECK: f64 = 0.3;

pub struct Silhouette<'a> {
    line: &'a Line,
    style: &'a LineStyle<'a>,
    passes: Option<&'a Passes>,
    /// The shortest step that is worth a point.
    detail: f64,
    /// The distances, in order, at which the width needs a point of its own.
    width_stops: Vec<f64>,
}

/// A point of the centre line, and half the width there.
#[derive(Clone, Copy)]
struct CrossSection {
    center: DVec2,
    radius: f64,
}

/// The distances of the samples that lie between two others.
pub fn samples_between(line: &Line, from: f64, to: f64) -> &[f64] {
    between(line.distances(), from, to)
}

fn between(sorted: &[f64], from: f64, to: f64) -> &[f64] {
    let later = &sorted[sorted.partition_point(|&at| at <= from)..];
    &later[..later.partition_point(|&at| at < to)]
}

impl<'a> Silhouette<'a> {
    pub fn new(line: &'a Line, style: &'a LineStyle, passes: Option<&'a Passes>, detail: f64) -> Self {
        let mut width_stops: Vec<f64> =
            style.width_curve.iter().map(|key| style.distance_at(key.t)).collect();
        for [from, to] in style.width_curve.array_windows() {
            if from.value.slopes.or(to.value.slopes).is_some() {
                let t_at = |step| from.t + (to.t - from.t) * f64::from(step) / f64::from(WIDTH_STEPS);
                width_stops.extend((1..WIDTH_STEPS).map(|step| style.distance_at(t_at(step))));
            }
        }
        width_stops.sort_by(f64::total_cmp);
        Self { line, style, passes, detail, width_stops }
    }

    /// A width about the centre line that covers all of it.
    pub fn widest(&self) -> f64 {
        self.style.greatest_width().max(self.style.arrowhead().1 * 1.25)
    }

    /// Writes the shape, with its edge moved inwards by `inset`.
    pub fn write(&self, out: &mut Out, inset: f64) -> io::Result<()> {
        let Self { line, style, .. } = *self;
        let ribbon = style.settings;
        let (head_length, head_width) = style.arrowhead();
        let end = line.length() - head_length;
        let solid = ribbon.pattern == Pattern::Solid || end / ribbon.period > MAX_REPEATS;
        let round = ribbon.caps != Caps::Butt && ribbon.draw == Draw::Clean;
        let short = if round { 0.0 } else { inset };
        // The band reaches into an arrowhead, so that no outline runs between them.
        let to = if head_length > 0.0 { end + head_length / 4.0 } else { end - short };
        // What is out of reach is clear, but would show where the mask of another pass covers it.
        let reach = ribbon.reach.unwrap_or(f64::MAX);
        let to = to.min(reach);
        if solid {
            self.write_band(out, [short, to], inset, [round, round && head_length == 0.0])?;
        } else {
            let middles = (0..).map(|repeat| (f64::from(repeat) + 0.5) * ribbon.period);
            for middle in middles.take_while(|&middle| middle - DASH * ribbon.period < end.min(reach)) {
                let repeat =
                    self.passes.map_or(Repeat::ALONE, |passes| passes.repeat(line, style, 0.0, middle));
                // A dash gives way by getting thinner.
                let thinning = (1.0 - repeat.scale) * style.width_at(middle) / 2.0;
                match ribbon.pattern {
                    _ if repeat.scale == 0.0 => {}
                    Pattern::Dashes => self.write_dash(out, middle, end, inset + thinning)?,
                    _ => self.write_stamp(out, middle, end, inset, repeat.scale)?,
                }
            }
            if ribbon.pattern == Pattern::Dashes {
                self.write_band(out, [end - NECK * head_length, to], inset, [true, false])?;
            }
        }
        if head_length > 0.0 && end < reach {
            let base = line.point_at(end);
            let tip = line.point_at(line.length());
            let side = (tip - base).normalize_or(DVec2::X).perp() * head_width / 2.0;
            write_polygon(out, &inset_triangle([base - side, tip, base + side], inset))?;
        }
        Ok(())
    }

    fn cross_section(&self, distance: f64, inset: f64) -> CrossSection {
        let width = self.style.width_at(distance);
        CrossSection { center: self.line.point_at(distance), radius: (width / 2.0 - inset).max(0.0) }
    }

    /// The direction of the repeat around `middle`.
    fn forward(&self, middle: f64) -> DVec2 {
        let step = self.style.settings.period / 3.0;
        (self.line.point_at(middle + step) - self.line.point_at(middle - step)).normalize_or(DVec2::X)
    }

    fn write_dash(&self, out: &mut Out, middle: f64, end: f64, inset: f64) -> io::Result<()> {
        let half_length = DASH * self.style.settings.period - inset;
        let CrossSection { center, radius } = self.cross_section(middle, inset);
        let straight = half_length - radius;
        if straight > self.detail {
            return self.write_band(out, [middle - straight, end.min(middle + straight)], inset, [true; 2]);
        }
        // A dash that is wider than it is long lies across the line.
        let side = self.forward(middle).perp() * (-straight).max(self.detail);
        write_outline(
            out,
            [center - side, center + side]
                .map(|center| CrossSection { center, radius: half_length.max(0.0) })
                .into(),
            [true; 2],
        )
    }

    /// A dot or a chevron. They shrink away at the ends of the line.
    fn write_stamp(&self, out: &mut Out, middle: f64, end: f64, inset: f64, scale: f64) -> io::Result<()> {
        let period = self.style.settings.period;
        let CrossSection { center, radius } = self.cross_section(middle, 0.0);
        let scale = scale * (middle.min(end - middle) / (0.5 * period.min(1.0))).clamp(0.0, 1.0);
        let shrunk = |size: f64, inset: f64| (size * scale - inset).max(0.0);
        if self.style.settings.pattern == Pattern::Dots {
            return writeln!(out, "{}", disc(center, shrunk(radius.min(MAX_DOT * period), inset)));
        }
        let thick = shrunk(CHEVRON * period, inset * SWEEP.hypot(1.0));
        let radius = shrunk(radius, inset);
        let corner = |(along, across): (f64, f64)| {
            center + self.forward(middle).rotate(DVec2::new(along - SWEEP * across.abs(), across))
        };
        let front = [(thick, -radius), (thick, 0.0), (thick, radius)];
        write_polygon(
            out,
            &[front, front.map(|(x, y)| (-x, -y))].concat().into_iter().map(corner).collect::<Vec<_>>(),
        )
    }

    /// The outline of one stretch.
    fn write_band(
        &self,
        out: &mut Out,
        [from, to]: [f64; 2],
        inset: f64,
        round: [bool; 2],
    ) -> io::Result<()> {
        let mut distances =
            [&[from, to], samples_between(self.line, from, to), between(&self.width_stops, from, to)]
                .concat();
        distances.sort_by(f64::total_cmp);
        let mut sections: Vec<CrossSection> =
            distances.iter().map(|&distance| self.cross_section(distance, inset)).collect();
        sections.dedup_by(|next, last| next.center.distance(last.center) < self.detail);
        if sections.len() < 2 || from >= to {
            return Ok(());
        }
        write_outline(out, sections, round)
    }
}

/// Up the left side of `sections` and down the right.
fn write_outline(out: &mut Out, mut sections: Vec<CrossSection>, round: [bool; 2]) -> io::Result<()> {
    write!(out, "M")?;
    write_side(out, &sections, round[1])?;
    sections.reverse();
    write!(out, "L")?;
    write_side(out, &sections, round[0])?;
    writeln!(out, "z")
}

/// The left side of `sections` and the cap after them, as points that follow a command.
fn write_side(out: &mut Out, sections: &[CrossSection], round_cap: bool) -> io::Result<()> {
    let left = |from: CrossSection, to: CrossSection| (from.center - to.center).normalize().perp();
    let mut before = left(sections[0], sections[1]);
    write!(out, "{}", Point(sections[0].center + before * sections[0].radius))?;
    for &[here, next] in sections[1..].array_windows() {
        let CrossSection { center, radius } = here;
        let after = left(here, next);
        let arrive = Point(center + before * radius);
        let leave = center + after * radius;
        if before.dot(after) > GENTLE_TURN {
            write!(out, " {}", Point(center + before.midpoint(after) * radius))?;
        } else if before.perp_dot(after) >= 0.0 {
            write!(out, " {arrive}{}L{}", arc(radius, leave), Point(leave))?;
        } else {
            // Going by way of the centre keeps the inside of a bend filled, however tight it is.
            write!(out, " {arrive} {} {}", Point(center), Point(leave))?;
        }
        before = after;
    }
    let CrossSection { center, radius } = sections[sections.len() - 1];
    write!(out, " {}", Point(center + before * radius))?;
    if round_cap {
        write!(out, "{}", arc(radius, center - before * radius))?;
    }
    Ok(())
}

fn write_polygon(out: &mut Out, corners: &[DVec2]) -> io::Result<()> {
    write!(out, "M")?;
    for &corner in corners {
        write!(out, "{} ", Point(corner))?;
    }
    writeln!(out, "z")
}

/// Moving a triangle's sides inwards shrinks it towards the centre of its incircle.
fn inset_triangle(corners @ [a, b, c]: [DVec2; 3], inset: f64) -> [DVec2; 3] {
    let sides = [b.distance(c), c.distance(a), a.distance(b)];
    let perimeter: f64 = sides.iter().sum();
    let center = (a * sides[0] + b * sides[1] + c * sides[2]) / perimeter;
    let radius = (b - a).perp_dot(c - a).abs() / perimeter;
    corners.map(|corner| corner.lerp(center, (inset / radius.max(f64::MIN_POSITIVE)).min(1.0)))
}
