//! The value of `route.points`.

use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

use glam::DVec2;
use toml::Value;

use super::value::SettingValue;
use crate::cache::Identity;

/// Free waypoints: a list of points of the floor, which may each have a height. Cloning it is cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Points {
    places: Arc<[DVec2]>,
    heights: Option<Arc<[f64]>>,
}

impl Points {
    /// These points of the floor, each at the height in tiles that comes with it.
    pub fn with_heights(points: impl IntoIterator<Item = (DVec2, f64)>) -> Self {
        let (places, heights): (Vec<DVec2>, Vec<f64>) = points.into_iter().unzip();
        Self { heights: (!heights.is_empty()).then(|| heights.into()), places: places.into() }
    }

    /// The height of each, if they have any.
    pub fn heights(&self) -> Option<&[f64]> {
        self.heights.as_deref()
    }

    /// `places`, which are these with some moved, or one added or removed, and with the heights that they had. An
    /// added one is half way between its neighbours.
    pub(crate) fn edited(&self, places: Vec<DVec2>) -> Self {
        let Some(heights) = self.heights() else { return places.into() };
        let mut heights = heights.to_vec();
        let same = places.iter().zip(self.iter()).take_while(|(new, old)| new == old).count();
        if places.len() < heights.len() {
            heights.remove(same);
        } else if places.len() > heights.len() {
            let between = heights[same.saturating_sub(1)].midpoint(heights[same.min(heights.len() - 1)]);
            heights.insert(same, between);
        }
        Self::with_heights(places.into_iter().zip(heights))
    }

    /// These points, moved up or down so that the lowest is on the floor. If all then are, they have no heights.
    pub(crate) fn lowered_to_floor(&self) -> Self {
        let heights = self.heights().unwrap_or_default();
        let lowest = heights.iter().copied().fold(f64::INFINITY, f64::min);
        if heights.iter().all(|&height| height == lowest) {
            return self.to_vec().into();
        }
        // Rounding keeps the noise of the subtraction out of the scene file.
        let lowered = heights.iter().map(|height| ((height - lowest) * 1e9).round() / 1e9);
        Self::with_heights(self.iter().copied().zip(lowered))
    }

    /// As a cache key. No two sets of heights share their places.
    pub(crate) fn identity(&self) -> Identity<[DVec2]> {
        Identity::of(&self.places)
    }
}

impl Deref for Points {
    type Target = [DVec2];

    fn deref(&self) -> &[DVec2] {
        &self.places
    }
}

impl<T: Into<Arc<[DVec2]>>> From<T> for Points {
    fn from(places: T) -> Self {
        Self { places: places.into(), heights: None }
    }
}

impl FromIterator<DVec2> for Points {
    fn from_iter<T: IntoIterator<Item = DVec2>>(places: T) -> Self {
        Self { places: places.into_iter().collect(), heights: None }
    }
}

/// The numbers of one point.
struct Row(Vec<f64>);

impl SettingValue for Row {
    fn read(value: &Value, range: &RangeInclusive<f64>) -> Result<Self, String> {
        let numbers = value.as_array().ok_or("must be [x, y] or [x, y, height]")?;
        numbers.iter().map(|number| f64::read(number, range)).collect::<Result<_, _>>().map(Self)
    }

    fn write(&self) -> Option<Value> {
        self.0.write()
    }
}

impl SettingValue for Points {
    fn read(value: &Value, range: &RangeInclusive<f64>) -> Result<Self, String> {
        let rows: Vec<Vec<f64>> = Vec::<Row>::read(value, range)?.into_iter().map(|row| row.0).collect();
        let size = rows.first().map_or(2, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != size || !(2..=3).contains(&size)) {
            let found = &rows[odd];
            return Err(format!(
                "item {} is {found:?}, but all must be [x, y], or all [x, y, height]",
                odd + 1
            ));
        }
        let places = rows.iter().map(|row| DVec2::new(row[0], row[1]));
        Ok(if size == 2 {
            places.collect()
        } else {
            Self::with_heights(places.zip(rows.iter().map(|row| row[2])))
        })
    }

    fn write(&self) -> Option<Value> {
        let row = |(index, place): (usize, &DVec2)| -> Vec<f64> {
            place.to_array().into_iter().chain(self.heights().map(|heights| heights[index])).collect()
        };
        Some(self.iter().enumerate().map(row).collect::<Vec<_>>().into())
    }
}
