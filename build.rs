//! Lists the scenario suite, so that the binary can carry it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "scenario") {
            files.push(path);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=scenarios");
    let mut files = Vec::new();
    collect(Path::new("scenarios"), &mut files)?;
    // A seed names the same positions on every machine only if the order is fixed.
    files.sort();
    let texts = files.iter().map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("suite.rs"), format!("&{texts:?}"))?)
}
