//! Enums whose values have names in scene files.

/// One of a few named values.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every value.
    const ALL: &[Self];
    /// The name of each of [`Self::ALL`].
    const NAMES: &[&str];

    /// Its name in a scene file.
    fn name(self) -> &'static str;
}

/// Declares an enum and its [`Choice`] names in one place.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)+
        }

        impl $crate::choice::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant),+];
            const NAMES: &[&str] = &[$($text),+];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }
    };
}
pub(crate) use choice;
