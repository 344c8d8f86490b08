//! The part of wasm-bindgen's command that the build needs. It compiles in a third of the time.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = arguments.as_slice() else { return Err("usage: MODULE FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).no_modules(true)?.omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
