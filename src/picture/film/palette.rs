//! Colour quantisation: choosing one small palette for all of a film.
//!
//! The group of colours with the largest error is split until there are enough groups, and k-means then
//! refines them. A colour weighs the square root of its pixel count: by the count itself a wide backdrop
//! would take every entry from the thin line that the film is about.

use glam::Vec3A;
use rayon::prelude::*;

use crate::picture::Picture;

/// Colours are counted in bins of this many bits a channel.
const BIN_BITS: u32 = 6;
/// Stretches red, green and blue by how well the eye tells their shades apart.
const SENSITIVITY: Vec3A = Vec3A::new(0.8, 1.0, 0.6);
const K_MEANS_ROUNDS: usize = 4;

/// A colour in the space where distances are measured.
pub fn point(srgb: [u8; 3]) -> Vec3A {
    Vec3A::from(srgb.map(f32::from)) * SENSITIVITY
}

fn srgb(point: Vec3A) -> [u8; 3] {
    (point / SENSITIVITY).round().to_array().map(|channel| channel as u8)
}

/// For each bin, the sums of red, green and blue, and the number of pixels.
pub struct Histogram(Vec<[u64; 4]>);

impl Histogram {
    pub fn new() -> Self {
        Self(vec![[0; 4]; 1 << (3 * BIN_BITS)])
    }

    pub fn add(&mut self, picture: &Picture) {
        for &[red, green, blue, _] in picture.rgba.as_chunks().0.iter().filter(|pixel| pixel[3] > 0) {
            let bin =
                [red, green, blue].iter().fold(0, |bin, &c| bin << BIN_BITS | c as usize >> (8 - BIN_BITS));
            for (sum, part) in self.0[bin].iter_mut().zip([red, green, blue, 1]) {
                *sum += u64::from(part);
            }
        }
    }

    /// At least one colour, and at most `size`.
    pub fn palette(&self, size: usize) -> Palette {
        let shade = |&[red, green, blue, count]: &[u64; 4]| Shade {
            point: point([red, green, blue].map(|sum| ((sum + count / 2) / count) as u8)),
            weight: (count as f32).sqrt(),
        };
        let shades: Vec<Shade> = self.0.iter().filter(|bin| bin[3] > 0).map(shade).collect();
        let mut groups = vec![Group::new(shades.clone())];
        while groups.len() < size {
            groups.sort_by(|a, b| a.spread.element_sum().total_cmp(&b.spread.element_sum()));
            let Some(worst) = groups.pop_if(|worst| worst.shades.len() > 1) else { break };
            groups.extend(worst.halves());
        }
        for _ in 0..K_MEANS_ROUNDS {
            let palette = Palette::of(&groups);
            let nearest: Vec<u8> = shades.par_iter().map(|shade| palette.nearest(shade.point)).collect();
            let mut members = vec![Vec::new(); groups.len()];
            for (&shade, index) in shades.iter().zip(nearest) {
                members[index as usize].push(shade);
            }
            groups = members.into_iter().map(Group::new).collect();
        }
        Palette::of(&groups)
    }
}

#[derive(Clone, Copy)]
struct Shade {
    point: Vec3A,
    weight: f32,
}

struct Group {
    shades: Vec<Shade>,
    /// Black if there are no shades.
    mean: Vec3A,
    /// The weighted sum of squared distances from the mean, along each axis.
    spread: Vec3A,
}

impl Group {
    fn new(shades: Vec<Shade>) -> Self {
        let weight: f32 = shades.iter().map(|shade| shade.weight).sum();
        let mean = shades.iter().map(|shade| shade.point * (shade.weight / weight)).sum();
        let square = |offset: Vec3A| offset * offset;
        let spread = shades.iter().map(|shade| square(shade.point - mean) * shade.weight).sum();
        Self { shades, mean, spread }
    }

    fn halves(self) -> [Self; 2] {
        let axis = self.spread.max_position();
        let halves = self.shades.iter().partition(|shade| shade.point[axis] < self.mean[axis]);
        <[Vec<Shade>; 2]>::from(halves).map(Self::new)
    }
}

/// Colours as points, darkest first.
pub struct Palette(pub Vec<Vec3A>);

impl Palette {
    fn of(groups: &[Group]) -> Self {
        let mut points: Vec<Vec3A> = groups.iter().map(|group| point(srgb(group.mean))).collect();
        points.sort_by(|a, b| a.dot(SENSITIVITY).total_cmp(&b.dot(SENSITIVITY)));
        Self(points)
    }

    pub fn srgb(&self) -> Vec<[u8; 3]> {
        self.0.iter().copied().map(srgb).collect()
    }

    pub fn nearest(&self, target: Vec3A) -> u8 {
        // The bits of floats that are not negative sort as the floats do.
        let distances = self.0.iter().map(|point| point.distance_squared(target).to_bits());
        distances.enumerate().min_by_key(|&(_, distance)| distance).map_or(0, |(index, _)| index as u8)
    }
}
