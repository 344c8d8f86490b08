//! Enums whose variants have a stable name on the wire.

/// Declares an enum with `ALL`, `as_str`, `Display` and serde forms that all agree.
///
/// Only `Code` needs it bare, since `Error` holds a code. Every other enum is a `named_enum!`.
macro_rules! spelled_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("x-grows" = Self::GROWS)))]
        $vis enum $name {
            $($(#[$doc])* #[serde(rename = $text)] #[strum(serialize = $text)] $variant,)*
        }

        impl $name {
            /// Whether later versions may add names. Python then has plain strings in place of an enum.
            #[cfg(feature = "schema")]
            const GROWS: bool = $(matches!(stringify!($meta).as_bytes(), b"non_exhaustive") ||)* false;

            /// Every variant.
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            /// The name used in JSON and in other languages.
            pub fn as_str(self) -> &'static str {
                self.into()
            }
        }
    };
}

pub(crate) use spelled_enum;
