//! Text from evidence, for a terminal or a page.

use std::fmt::{self, Display};

use counterfoil::plain_text::visible;

/// Shows its content with every hidden character spelled out.
pub struct Safe<T>(pub T);

impl<T: Display> Display for Safe<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&visible(&self.0.to_string()))
    }
}
