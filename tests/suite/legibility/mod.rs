//! Colour vision, and the line's contrast with what is behind it.

mod formulas;
mod measure;

fn rgb(hex: u32) -> [u8; 3] {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}
