//! The functions, by name. Each picks its overload by the values that it is given; a receiver is the first of them.

mod conversions;
mod formats;
mod interpolation;
mod lists;
mod network;
mod operators;
mod quantities;
mod strings;
mod times;
mod urls;

use std::sync::LazyLock;

pub use formats::NamedFormat;
pub use lists::sorted_by_keys;
pub use quantities::Amount;
use rustc_hash::FxHashMap;
pub use times::{parse_duration, parse_timestamp};
pub use urls::Url;

use super::{Budget, EvalResult, Val};

pub type Function = for<'a> fn(&[Val<'a>], &Budget) -> EvalResult<'a>;
type Table = &'static [(&'static str, Function)];

const TABLES: [Table; 9] = [
    conversions::FUNCTIONS,
    formats::FUNCTIONS,
    lists::FUNCTIONS,
    network::FUNCTIONS,
    operators::FUNCTIONS,
    quantities::FUNCTIONS,
    strings::FUNCTIONS,
    times::FUNCTIONS,
    urls::FUNCTIONS,
];

pub fn find(name: &str) -> Option<Function> {
    static ALL: LazyLock<FxHashMap<&str, Function>> = LazyLock::new(|| TABLES.into_iter().flatten().copied().collect());
    ALL.get(name).copied()
}

/// A function from its overloads: `overloads!(budget; [Val::Text(text)] => …)`. Any other arguments are an error.
macro_rules! overloads {
    ($budget:tt; $($arguments:pat $(if $guard:expr)? => $value:expr),+ $(,)?) => {
        |arguments, $budget| match arguments {
            $($arguments $(if $guard)? => $value,)+
            _ => Err($crate::lang::cel::Stop::overload()),
        }
    };
}
use overloads;
