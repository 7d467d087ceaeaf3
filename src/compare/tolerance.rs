//! What a comparison lets pass.

/// What a comparison lets pass: faint noise anywhere, and a few stray pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tolerance {
    /// A pixel is different when a channel is off by more than this, out of 255.
    ///
    /// A colour difference is weighted by opacity. At 0 every stored bit counts, also the colour of a
    /// transparent pixel and the low byte of a 16-bit sample.
    pub noise: u8,
    /// The largest cluster of different pixels that counts as stray. It may have gaps of two pixels.
    pub stray_size: u32,
    /// How many stray pixels pass in all. In a tiny picture it is at most one pixel in 16.
    pub strays: u32,
}

impl Tolerance {
    /// Graphics drivers round a shade differently, and now and then put an edge on another pixel or two.
    pub const DEFAULT: Self = Self { noise: 2, stray_size: 2, strays: 32 };
    /// Lets nothing pass.
    pub const EXACT: Self = Self { noise: 0, stray_size: 0, strays: 0 };

    /// Which of up to 64 pixels are different, as bits, and the largest difference among those.
    pub(super) fn different(self, old: &[[u8; 4]], new: &[[u8; 4]]) -> (u64, u8) {
        // Weighing by opacity only lessens a difference, so this quick bound settles nearly every call.
        let channels = old.as_flattened().iter().zip(new.as_flattened());
        if channels.fold(0, |most, (old, &new)| old.abs_diff(new).max(most)) <= self.noise {
            return (0, 0);
        }
        let min_opacity = if self.noise == 0 { 255 } else { 0 };
        let mut amounts = [0; 64];
        for (amount, (old, new)) in amounts.iter_mut().zip(old.iter().zip(new)) {
            let [red, green, blue, alpha] =
                std::array::from_fn(|channel| old[channel].abs_diff(new[channel]));
            let opacity = old[3].max(new[3]).max(min_opacity);
            let visible = u16::from(red.max(green).max(blue)) * u16::from(opacity) / 255;
            *amount = alpha.max(visible as u8);
        }
        let bits = amounts.iter().rfold(0, |bits, &amount| bits << 1 | u64::from(amount > self.noise));
        (bits, if bits == 0 { 0 } else { amounts.into_iter().fold(0, u8::max) })
    }
}

impl Default for Tolerance {
    fn default() -> Self {
        Self::DEFAULT
    }
}
