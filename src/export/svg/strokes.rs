//! The colour and the opacity of the line, as opaque strokes that are wider than it.

use std::cmp::Reverse;
use std::io::{self, Write};

use glam::DVec2;

use super::pen::{self, Number, Point};
use super::silhouette::samples_between;
use crate::curve::Line;
use crate::export::Out;
use crate::scene::LineStyle;
use crate::style::Rgb;

/// Places from one key to the next where the colour and the opacity are sampled.
const STEPS: u32 = 512;

#[derive(Clone, Copy)]
pub struct Paint {
    pub color: Rgb,
    pub opacity: u8,
}

/// A part of the line over which the paint changes too little to see.
struct Stretch {
    from: f64,
    to: f64,
    paint: Paint,
}

pub struct Strokes<'a> {
    line: &'a Line,
    width: f64,
    /// The shortest step that is worth a point.
    detail: f64,
    stretches: Vec<Stretch>,
}

impl<'a> Strokes<'a> {
    pub fn new(line: &'a Line, style: &LineStyle, width: f64, detail: f64) -> Self {
        let ribbon = style.settings;
        let keys = style.colors.iter().map(|key| key.t).chain(style.opacity.iter().map(|key| key.t));
        let soft_end = ribbon.reach.zip(ribbon.soft_end()).map(|(reach, soft_end)| [reach - soft_end, reach]);
        let stops =
            keys.chain([0.0, 1.0]).map(|t| style.distance_at(t)).chain(soft_end.into_iter().flatten());
        let mut stops: Vec<f64> = stops.map(|distance| distance.clamp(0.0, line.length())).collect();
        stops.sort_by(f64::total_cmp);
        stops.dedup();

        let mut stretches: Vec<Stretch> = Vec::new();
        for (&[start, end], step) in
            stops.array_windows().flat_map(|pair| (0..STEPS).map(move |step| (pair, step)))
        {
            let [from, to] =
                [step, step + 1].map(|step| start + (end - start) * f64::from(step) / f64::from(STEPS));
            let middle = from.midpoint(to);
            let opacity = (style.opacity_at(middle) * ribbon.reach_fade(middle) * 255.0).round() as u8;
            let paint = Paint { color: style.color_at(middle).into(), opacity };
            match stretches.last_mut() {
                Some(last) if last.paint.looks_like(paint) => last.to = to,
                _ => stretches.push(Stretch { from, to, paint }),
            }
        }
        Self { line, width, detail, stretches }
    }

    /// Later strokes cover earlier ones. So where the line overlaps itself, the stronger part is written later,
    /// and of two equal parts the one that comes first.
    fn rank(&self, index: usize) -> (u8, Reverse<usize>) {
        (self.stretches[index].paint.opacity, Reverse(index))
    }

    /// Stretch `index`, run on under the neighbours that cover it, so that no seam shows.
    fn extent(&self, index: usize) -> [f64; 2] {
        let covers = |other: &usize| self.rank(*other) > self.rank(index);
        let first = (0..index).rev().take_while(covers).last().unwrap_or(index);
        let last = (index + 1..self.stretches.len()).take_while(covers).last().unwrap_or(index);
        let Stretch { from, to, .. } = self.stretches[index];
        [self.stretches[first].from.max(from - self.width), self.stretches[last].to.min(to + self.width)]
    }

    /// Covers the line, in the colour that `color_of` gives for each paint.
    pub fn write(&self, out: &mut Out, color_of: impl Fn(Paint) -> Rgb) -> io::Result<()> {
        let Self { line, width, .. } = *self;
        writeln!(out, r#"<g fill="none" stroke-width="{}" stroke-linejoin="round">"#, Number(width))?;
        for (stretch, distance) in [(self.stretches.first(), 0.0), (self.stretches.last(), line.length())] {
            if let Some(stretch) = stretch {
                let cap = pen::disc(line.point_at(distance), width / 2.0);
                writeln!(out, r#"<path fill="{}" d="{cap}"/>"#, color_of(stretch.paint))?;
            }
        }
        let mut order: Vec<usize> = (0..self.stretches.len()).collect();
        order.sort_by_key(|&index| self.rank(index));
        for index in order {
            let [from, to] = self.extent(index);
            write!(out, r#"<path stroke="{}" d="M"#, color_of(self.stretches[index].paint))?;
            let mut points: Vec<DVec2> =
                line.remaining(from).take(1 + samples_between(line, from, to).len()).collect();
            points.dedup_by(|next, last| next.distance(*last) < self.detail);
            for point in points {
                write!(out, "{} ", Point(point))?;
            }
            writeln!(out, r#"{}"/>"#, Point(line.point_at(to)))?;
        }
        writeln!(out, "</g>")
    }
}

impl Paint {
    /// Opacities must be equal, or a fade could end a step short of clear or of opaque.
    fn looks_like(self, other: Self) -> bool {
        self.opacity == other.opacity
            && self.color.0.iter().zip(other.color.0).all(|(a, b)| a.abs_diff(b) < 2)
    }
}
