//! The constants that JavaScript has at run time.

use crate::model::Model;
use crate::prose::NOTICE;

/// `names.js`. It has one assignment for each list, since `import` finds them without running the file.
pub fn names(model: &Model) -> String {
    let mut file = format!("// {NOTICE}\n\"use strict\";\n");
    for list in &model.lists {
        file += &format!("\nexports.{} = Object.freeze({{\n", list.name);
        for name in &list.names {
            file += &format!("  {}: {:?},\n", name.text.to_uppercase(), name.text);
        }
        file += "});\n";
    }
    file
}
