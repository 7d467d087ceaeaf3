//! Colour with one kind of cone missing, after Brettel, Viénot and Mollon (1997).
//!
//! A colour is moved along the missing cone's axis onto one of two half-planes that meet at grey. The single plane
//! of their later method is wrong for tritanopia. The matrices are the ones that `DaltonLens` publishes for linear
//! sRGB, with the cones of Smith and Pokorny and the Judd-Vos correction.

use glam::{DMat3, DVec3};

use crate::scene::Vision;

/// A projection of linear sRGB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dichromat {
    /// Onto the half-plane on the side that `parting` points to.
    pub first: DMat3,
    /// Onto the other.
    pub second: DMat3,
    /// The normal of the plane between their colours.
    pub parting: DVec3,
}

impl Dichromat {
    /// The projection for `vision`, unless that is typical.
    pub fn of(vision: Vision) -> Option<Self> {
        let of_rows = |first: [[f64; 3]; 3], second: [[f64; 3]; 3], parting: [f64; 3]| Self {
            first: DMat3::from_cols_array_2d(&first).transpose(),
            second: DMat3::from_cols_array_2d(&second).transpose(),
            parting: parting.into(),
        };
        match vision {
            Vision::Typical => None,
            Vision::Protanopia => Some(of_rows(
                [[0.14980, 1.19548, -0.34528], [0.10764, 0.84864, 0.04372], [0.00384, -0.00540, 1.00156]],
                [[0.14570, 1.16172, -0.30742], [0.10816, 0.85291, 0.03892], [0.00386, -0.00524, 1.00139]],
                [0.00048, 0.00393, -0.00441],
            )),
            Vision::Deuteranopia => Some(of_rows(
                [[0.36477, 0.86381, -0.22858], [0.26294, 0.64245, 0.09462], [-0.02006, 0.02728, 0.99278]],
                [[0.37298, 0.88166, -0.25464], [0.25954, 0.63506, 0.10540], [-0.01980, 0.02784, 0.99196]],
                [-0.00281, -0.00611, 0.00892],
            )),
            Vision::Tritanopia => Some(of_rows(
                [[1.01277, 0.13548, -0.14826], [-0.01243, 0.86812, 0.14431], [0.07589, 0.80500, 0.11911]],
                [[0.93678, 0.18979, -0.12657], [0.06154, 0.81526, 0.12320], [-0.37562, 1.12767, 0.24796]],
                [0.03901, -0.02788, -0.01113],
            )),
        }
    }

    /// What is seen of `light`, as far as a screen can show it.
    pub fn sees(&self, light: DVec3) -> DVec3 {
        let projection = if self.parting.dot(light) >= 0.0 { self.first } else { self.second };
        (projection * light).clamp(DVec3::ZERO, DVec3::ONE)
    }
}
