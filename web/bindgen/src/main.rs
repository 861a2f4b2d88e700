//! `bindgen INPUT.wasm FOLDER` writes the module and its JavaScript glue.
//!
//! The `wasm-bindgen` command would have to be installed at exactly the binding's version. This is always at it.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [input, folder] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        return Err("usage: bindgen INPUT.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).out_name("glue").web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
