//! The flowing shape: the line that bends least, using the whole width of the way.
//!
//! It is the quadratic B-spline of a relaxed chain. That curve never turns a way that the chain does not, and
//! stays within its corners. A spline through the nodes would overshoot, and need the same repair as any other.
//!
//! The relaxation only aims at the clearance. So each segment is then checked exactly, and around one that
//! fails, the chain goes back to the outline that it came from, which is clear.

use glam::DVec2;

use super::fillet::fillet;
use super::outline::{Corner, Room};
use super::path::check_sample_count;
use super::relax::{Node, arm_share, relax, spacing};
use super::{Piece, TooManySamples};

/// What a tile of length costs against bending. A line then turns within about 1 / √0.03, or six, tiles of a
/// corner, rather than swinging ever wider.
pub(super) const TENSION: f64 = 0.03;

/// A parabola turns sharply at the end of its shorter arm, so the other is no longer than this many times that.
const MOST_ARM_RATIO: f64 = 1.5;
/// A chain rejoins its outline no nearer to a corner than this, in tiles, which leaves that corner its turn.
const CORNER_ROOM: f64 = 0.8;

/// The tension of a line that only the corners of `outline` hold. A hairpin becomes a loop as wide as the tension
/// lets it, so short legs need more of it, to keep their loops about as small as they are.
pub(super) fn tension_without_walls(outline: &[Corner]) -> f64 {
    const MOST: f64 = 100.0;
    let mean_leg = length(outline) / (outline.len() - 1) as f64;
    mean_leg.powi(-2).clamp(TENSION, MOST)
}

fn length(outline: &[Corner]) -> f64 {
    outline.array_windows().map(|[from, to]| from.point.distance(to.point)).sum()
}

/// The samples on each piece for `curve.smooth`: about that many to four pieces, which are two tiles.
pub(super) fn samples_per_piece(smooth: u32) -> u32 {
    (smooth - 1).div_ceil(4) + 1
}

/// The pieces along a `chain`.
pub(super) fn pieces(chain: &[Corner], samples: u32, room: Option<Room>) -> Vec<Piece> {
    let arms = |index: usize| {
        let arms = [chain[index - 1], chain[index + 1]]
            .map(|other| arm_share(other) * other.point.distance(chain[index].point));
        arms.map(|arm| arm.min(MOST_ARM_RATIO * arms[0].min(arms[1])))
    };
    fillet(chain, arms, parabola, samples, room)
}

fn parabola([from, corner, to]: [DVec2; 3], pieces: &mut Vec<Piece>) {
    pieces.push(Piece::hermite(from, to, 2.0 * (corner - from), 2.0 * (to - corner)));
}

/// The relaxed chain along `outline`, with every segment in `room`. One whose line would be past the limit at
/// `samples` a piece is refused before the work.
pub(super) fn chain(
    outline: &[Corner],
    heading: Option<DVec2>,
    tension: f64,
    samples: u32,
    room: Option<Room>,
) -> Result<Vec<Corner>, TooManySamples> {
    check_sample_count((length(outline) / spacing(room)) as usize + 1, samples)?;
    let nodes = relax(outline, heading, tension, room);
    let mut chain = match room {
        Some(room) => made_clear(&nodes, outline, room),
        None => nodes.iter().map(|node| node.corner).collect(),
    };
    chain.dedup_by(|next, last| next.point == last.point && !next.is_stop);
    Ok(chain)
}

/// The corners of `nodes`, with those around each segment that is too near a wall put back on `outline`.
fn made_clear(nodes: &[Node], outline: &[Corner], room: Room) -> Vec<Corner> {
    let on_outline = |node: Node| node.on(outline);
    // The neighbours of a stop go back together, so that they stay in line with it.
    let can_rejoin_at = |index: usize| {
        let node = nodes[index];
        let leg = [node.origin as usize, node.origin.ceil() as usize];
        nodes[index - 1..=index + 1].iter().all(|near| !near.corner.is_stop)
            && leg.iter().all(|&end| outline[end].point.distance(on_outline(node)) >= CORNER_ROOM)
    };
    let mut corners: Vec<Corner> = nodes.iter().map(|node| node.corner).collect();
    let mut is_back: Vec<bool> = corners.iter().map(|corner| corner.is_stop).collect();
    let mut index = 0;
    while index + 1 < nodes.len() {
        let segment = [corners[index].point, corners[index + 1].point];
        // Only the first leg can be inside the clearance, and then least so at the agent.
        let replaced =
            if nodes[index].origin < 1.0 { [outline[0].point; 2] } else { [on_outline(nodes[index]); 2] };
        if is_back[index] && is_back[index + 1] || room.allows(&segment, &replaced) {
            index += 1;
            continue;
        }
        let mut first = index;
        let mut last = index + 1;
        while first > 0 && !can_rejoin_at(first) && !is_back[first - 1..=first].iter().all(|&back| back) {
            first -= 1;
        }
        while last + 1 < nodes.len() && !can_rejoin_at(last) {
            last += 1;
        }
        for at in first..=last {
            corners[at].point = on_outline(nodes[at]);
            is_back[at] = true;
        }
        index = first.saturating_sub(1);
    }
    let mut clear = vec![corners[0]];
    for (index, [from, to]) in nodes.array_windows().enumerate() {
        if is_back[index] && is_back[index + 1] {
            clear.extend(outline[..to.origin.ceil() as usize].iter().skip(from.origin as usize + 1));
        }
        // Without the nodes between them, the outline's corners have whole legs to turn on.
        let is_between = is_back[index] && is_back[index + 1] && is_back.get(index + 2) == Some(&true);
        if to.corner.is_stop || !is_between {
            clear.push(corners[index + 1]);
        }
    }
    clear
}
