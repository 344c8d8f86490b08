//! From named files to streams of evidence. It opens no file and starts no thread, so that a browser can use it too.
//!
//! ```
//! use counterfoil_intake::{Digests, Format, Intake, IntakeOptions, Treatment};
//!
//! assert_eq!(Treatment::in_folder("logs/README.md"), Treatment::Skip);
//! let format = Format::of_named_file("events.jsonl.1");
//! let intake = Intake::new(IntakeOptions::default());
//! let inputs = intake.inputs("events.jsonl.1", format, std::io::Cursor::new("{}"), Digests::Wanted);
//! assert_eq!(inputs.count(), 1);
//! ```

#![forbid(unsafe_code)]

mod archive;
mod compression;
mod content;
mod fault;
mod given_file;
mod intake;
mod left_out;
mod links;
mod members;
mod names;
mod tar_archive;
mod treatment;
mod zip_archive;

pub use fault::failing_input;
pub use intake::{Digests, Inputs, Intake, IntakeOptions};
pub use left_out::Exclusion;
pub use names::{Compression, Format, Obstacle, Treatment};
