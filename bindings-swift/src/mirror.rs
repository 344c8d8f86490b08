//! Copies of the core's results that uniffi can carry.
//!
//! `uniffi::remote` serves for closed enums. It has to construct a struct, which `#[non_exhaustive]` forbids, so a
//! struct's members are listed once in [`mirror!`]. The shared cases compare whole reports, and so catch one left out.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use counterfoil::{Algorithm, ChainKind, Code, FaultStatus, Kind, Outcome, Trail};

/// Converts a value of the core's into its counterpart here.
pub(crate) trait Mirror<T> {
    fn mirror(self) -> T;
}

/// Declares a record, and its conversion from the core's struct. A member with `= function` is computed from the whole.
macro_rules! mirror {
    (@member $core:ident $field:ident) => { $core.$field.mirror() };
    (@member $core:ident $field:ident $computed:expr) => { $field };
    ($(
        $(#[$($meta:tt)*])*
        struct $name:ident from $core:ty { $($(#[$($doc:tt)*])* $field:ident: $type:ty $(= $computed:expr)?,)* }
    )*) => {$(
        #[derive(serde::Serialize, uniffi::Record)]
        #[serde(rename_all = "camelCase")]
        $(#[$($meta)*])*
        pub(crate) struct $name {
            $($(#[$($doc)*])* pub(crate) $field: $type,)*
        }

        impl Mirror<$name> for $core {
            fn mirror(self) -> $name {
                let core = self;
                $($(let $field = ($computed as fn(&$core) -> $type)(&core);)?)*
                $name { $($field: mirror!(@member core $field $($computed)?),)* }
            }
        }
    )*};
}

/// Declares enums of the core's to uniffi. The compiler checks that no variant is missing.
macro_rules! remote_enums {
    ($($(#[$meta:meta])* enum $name:ident $variants:tt)*) => {$(
        #[uniffi::remote(Enum)]
        $(#[$meta])*
        pub enum $name $variants

        impl Mirror<$name> for $name {
            fn mirror(self) -> Self {
                self
            }
        }
    )*};
}

pub(crate) use {mirror, remote_enums};

macro_rules! scalars {
    ($($($from:ty),+ => $to:ty: $convert:expr;)*) => {$($(
        impl Mirror<$to> for $from {
            fn mirror(self) -> $to {
                ($convert as fn($from) -> $to)(self)
            }
        }
    )+)*};
}

scalars! {
    bool => bool: |value| value;
    String => String: |value| value;
    // These lists will grow, and a new enum case would break an app's exhaustive switch.
    Code, Kind, Algorithm, ChainKind, FaultStatus, Trail, Outcome => String: |name| name.as_str().into();
    // Kotlin's unsigned integers are awkward, and out of Java's reach.
    u64, usize => i64: |count| count.try_into().unwrap_or(i64::MAX);
}

impl<T, U: Mirror<T>> Mirror<Option<T>> for Option<U> {
    fn mirror(self) -> Option<T> {
        self.map(U::mirror)
    }
}

impl<T, U: Mirror<T>> Mirror<Vec<T>> for Vec<U> {
    fn mirror(self) -> Vec<T> {
        self.into_iter().map(U::mirror).collect()
    }
}

impl<K: Eq + Hash, V, CoreK: Mirror<K>, CoreV: Mirror<V>> Mirror<HashMap<K, V>> for BTreeMap<CoreK, CoreV> {
    fn mirror(self) -> HashMap<K, V> {
        self.into_iter().map(|(key, value)| (key.mirror(), value.mirror())).collect()
    }
}
