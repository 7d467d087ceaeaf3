//! Reading the lists of numbers that layers are stored as.

use super::lookup::shortened;

/// The four bits of a Tiled tile's number that flip and turn it.
pub const FLIP_BITS: u32 = 0xf000_0000;

/// The number that `digits` spell. Faster than `str::parse`, which matters at 16 million cells.
#[inline]
pub fn whole_number(digits: &[u8]) -> Option<u32> {
    let append =
        |number: u32, digit: &u8| number.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?);
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())
}

/// Reads exactly `count` numbers with commas between them, bare or as a JSON array.
pub fn parse_list(list: &str, count: usize) -> Result<Vec<u32>, String> {
    let list = list.strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(list);
    let list = list.trim_ascii().trim_end_matches(',');
    let mut numbers = Vec::with_capacity(count);
    for field in list.as_bytes().split(|&byte| byte == b',').take(if list.is_empty() { 0 } else { count + 1 })
    {
        numbers.push(whole_number(field.trim_ascii()).ok_or_else(|| {
            let field = String::from_utf8_lossy(field.trim_ascii());
            format!("value {} is {:?}, not a whole number", numbers.len() + 1, shortened(&field))
        })?);
    }
    check_count(numbers.len(), count)?;
    Ok(numbers)
}

/// Checks that a layer of `count` cells came with as many values.
pub fn check_count(found: usize, count: usize) -> Result<(), String> {
    match found.cmp(&count) {
        std::cmp::Ordering::Less => Err(format!("the data ends after {found} of its {count} cells")),
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Greater => Err(format!("there is more data than its {count} cells hold")),
    }
}
