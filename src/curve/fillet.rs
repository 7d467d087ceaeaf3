//! Replaces each corner of an outline by a curve that touches both of its legs.
//!
//! This is the last step of the rounded and the flowing shape, and the exact check is made here. The legs are
//! clear, and a curve lies within its corner, so one that comes too near a wall, or costs too much,
//! is shrunk until it passes.

use glam::DVec2;

use super::Piece;
use super::outline::{Corner, Room, SHRINK};

/// A straight run or an arm that is shorter than this is left out, in tiles.
const SHORTEST: f64 = 1e-6;

/// No segment is made shorter than this, in tiles: an engine's strip folds on one that is much shorter than
/// the next.
const SHORTEST_SEGMENT: f64 = 0.01;

/// The samples on `piece`, both ends counted, if a long piece has `samples`.
pub(super) fn sample_count(piece: &Piece, samples: u32) -> u32 {
    let [start, end] = piece.ends();
    ((start.distance(end) / SHORTEST_SEGMENT) as u32).clamp(1, samples - 1) + 1
}

/// Appends the pieces that lead from the first point to the third, inside the corner at the second.
pub(super) type Bend = fn([DVec2; 3], &mut Vec<Piece>);

/// The pieces along `outline`. `arms` tells how far each corner's curve may reach back and forth along the
/// legs. With `room`, the line of `samples` points a piece keeps the clearance.
pub(super) fn fillet(
    outline: &[Corner],
    arms: impl Fn(usize) -> [f64; 2],
    bend: Bend,
    samples: u32,
    room: Option<Room>,
) -> Vec<Piece> {
    let mut pieces = Vec::with_capacity(outline.len());
    let mut end = outline[0].point;
    let mut drawn = Vec::new();
    for index in 1..outline.len() {
        let corner = outline[index].point;
        let mut arms = if outline[index].is_stop { [0.0; 2] } else { arms(index) };
        let next_stop = outline.get(index + 1).filter(|next| next.is_stop);
        let runs = [
            corner.distance(end) - arms[0],
            next_stop.map_or(0.0, |next| corner.distance(next.point) - arms[1]),
        ];
        let shorter = arms[0].min(arms[1]);
        // The last corner may have left exactly the shortest segment, which rounding must not turn into a stub.
        if runs.iter().any(|run| (SHORTEST..SHORTEST_SEGMENT - SHORTEST).contains(run))
            && shorter > 5.0 * SHORTEST_SEGMENT
        {
            arms = arms.map(|arm| arm * (1.0 - SHORTEST_SEGMENT / shorter));
        }
        loop {
            if arms[0].min(arms[1]) < SHORTEST {
                if end != corner {
                    pieces.push(Piece::straight(end, corner));
                }
                end = corner;
                break;
            }
            let from = along(corner, end, arms[0]);
            let to = along(corner, outline[index + 1].point, arms[1]);
            let count = pieces.len();
            if from != end {
                pieces.push(Piece::straight(end, from));
            }
            let first_bent = pieces.len();
            bend([from, corner, to], &mut pieces);
            let is_clear = room.is_none_or(|room| {
                drawn.clear();
                drawn.push(from);
                for piece in &pieces[first_bent..] {
                    piece.sample_into(sample_count(piece, samples), &mut drawn);
                }
                room.allows(&drawn, &[from, corner, to]) && room.affords(&drawn, &[from, corner, to])
            });
            if is_clear {
                end = to;
                break;
            }
            pieces.truncate(count);
            arms = arms.map(|arm| arm * SHRINK);
        }
    }
    pieces
}

/// The point `distance` from `corner` towards `end`; `end` itself if next to nothing would be left.
fn along(corner: DVec2, end: DVec2, distance: f64) -> DVec2 {
    let length = corner.distance(end);
    if length - distance < SHORTEST { end } else { corner + (end - corner) * (distance / length) }
}
