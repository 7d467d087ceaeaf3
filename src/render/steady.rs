//! Where a ribbon's look changes so slowly that only its nearest piece matters to a halo. See `shaders/halo.wgsl`.

use glam::Vec4;

use super::uniforms::RibbonUniform;
use crate::style::{GradientMode, Pattern};

/// The fastest change that is steady, for each tile along the line: of a colour or an opacity, or of a radius in tiles.
const STEADY_RATE: f32 = 0.07;
/// How much of the line an arrowhead changes, in its own lengths. As `NECK` in `shaders/look.wgsl`.
const NECK: f32 = 1.3;

/// The two ends of the longest steady stretch, in tiles from the cut.
pub(super) fn steady_stretch(ribbon: &RibbonUniform) -> [f32; 2] {
    if ribbon.has_texture == 1 || ribbon.pattern != Pattern::Solid as u32 {
        return [0.0, 0.0];
    }
    let end = (ribbon.remaining - NECK * ribbon.arrow_length).min(ribbon.reach - ribbon.soft_end);
    let jumps = ribbon.gradient_mode == GradientMode::Fixed as u32;
    let [colors, opacities, radii] = ribbon.key_counts.map(|count| count as usize);
    let mut changes = vec![[end, f32::INFINITY]];
    for table in [&ribbon.colors[..colors], &ribbon.opacities[..opacities]] {
        for &[before, after] in table.array_windows() {
            let change = (Vec4::from(after) - Vec4::from(before)).abs();
            if change.truncate().max_element() > if jumps { 0.0 } else { STEADY_RATE * change.w } {
                changes.push([before[3], after[3]]);
            }
        }
    }
    for &[[from, _, slope_out, start], [to, slope_in, _, end]] in ribbon.radii[..radii].array_windows() {
        if (to - from).abs() > STEADY_RATE * (end - start)
            || slope_out.abs().max(slope_in.abs()) > STEADY_RATE
        {
            changes.push([start, end]);
        }
    }

    changes.sort_by(|one, other| one[0].total_cmp(&other[0]));
    let mut longest = [0.0, 0.0];
    let mut from = 0.0;
    for [start, end] in changes {
        if start - from > longest[1] - longest[0] {
            longest = [from, start];
        }
        from = end.max(from);
    }
    longest
}
